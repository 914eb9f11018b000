#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <memory>
#include <numeric>

#include "compiler/support/error.hpp"
#include "rays.hpp"

namespace fpssim::bench {
namespace {

void add_triangles(RTCDevice device, RTCScene scene, std::span<const Triangle> triangles) {
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  auto* corners = static_cast<Vec3*>(rtcSetNewGeometryBuffer(
      geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vec3), 3 * triangles.size()));
  auto* indices = static_cast<uint32_t*>(
      rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                              3 * sizeof(uint32_t), triangles.size()));
  for (const Triangle& triangle : triangles) {
    for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) *corners++ = corner;
  }
  std::iota(indices, indices + 3 * triangles.size(), 0U);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
}

// Robust mode is Embree's watertight one, and high quality its best tree.
std::shared_ptr<RTCSceneTy> build_scene(std::span<const Triangle> triangles) {
  RTCDevice device = rtcNewDevice("threads=1");
  if (device == nullptr) throw Error("Embree does not run on this machine");
  RTCScene scene = rtcNewScene(device);
  rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
  rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
  add_triangles(device, scene, triangles);
  rtcCommitScene(scene);
  rtcReleaseDevice(device);  // the scene keeps it alive
  return {scene, rtcReleaseScene};
}

// Embree 4 has dropped the context, and takes its arguments last.
template <class Intersect, class Query, class... First>
void intersect(Intersect function, bool coherent, Query* query, First... first) {
#if RTC_VERSION_MAJOR >= 4
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  if (coherent) arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  function(first..., query, &arguments);
#else
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  if (coherent) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  function(first..., &context, query);
#endif
}

void aim(RTCRayHit& query, Vec3 origin, Vec3 direction) {
  query.ray = {origin.x,    origin.y,    origin.z, 0,         direction.x,
               direction.y, direction.z, 0,        ray_range, ~0U};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
}

bool hits(RTCScene scene, Vec3 origin, Vec3 direction) {
  RTCRayHit query;
  aim(query, origin, direction);
  intersect(rtcIntersect1, false, &query, scene);
  return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
}

template <class Packet, class Intersect>
size_t cast_packets(Intersect function, bool coherent, RTCScene scene, const View& view) {
  Packet packet;
  constexpr size_t width = sizeof packet.ray.tfar / sizeof(float);
  alignas(64) std::array<int, width> valid{};
  valid.fill(-1);
  size_t count = 0;
  for (size_t first = 0; first < view.directions.size(); first += width) {
    packet.ray = {};
    for (size_t i = 0; i < width; ++i) {
      const Vec3 direction = view.directions[first + i];
      packet.ray.org_x[i] = view.origin.x;
      packet.ray.org_y[i] = view.origin.y;
      packet.ray.org_z[i] = view.origin.z;
      packet.ray.dir_x[i] = direction.x;
      packet.ray.dir_y[i] = direction.y;
      packet.ray.dir_z[i] = direction.z;
      packet.ray.tfar[i] = ray_range;
      packet.ray.mask[i] = ~0U;
      packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
    }
    intersect(function, coherent, &packet, valid.data(), scene);
    for (const unsigned id : packet.hit.geomID) count += id != RTC_INVALID_GEOMETRY_ID ? 1 : 0;
  }
  return count;
}

#if RTC_VERSION_MAJOR < 4
size_t cast_streams(RTCScene scene, const View& view) {
  std::array<RTCRayHit, 32> queries;
  const auto stream = [](RTCScene its_scene, RTCIntersectContext* context, RTCRayHit* first) {
    rtcIntersect1M(its_scene, context, first, 32, sizeof *first);
  };
  size_t count = 0;
  for (size_t first = 0; first < view.directions.size(); first += queries.size()) {
    for (size_t i = 0; i < queries.size(); ++i)
      aim(queries[i], view.origin, view.directions[first + i]);
    intersect(stream, true, queries.data(), scene);
    for (const RTCRayHit& query : queries)
      count += query.hit.geomID != RTC_INVALID_GEOMETRY_ID ? 1 : 0;
  }
  return count;
}
#endif

}  // namespace

std::vector<std::pair<std::string, ViewCaster>> embree_view_casters(
    std::span<const Triangle> triangles) {
  const std::shared_ptr<RTCSceneTy> scene = build_scene(triangles);
  std::vector<std::pair<std::string, ViewCaster>> casters;
  casters.emplace_back("Embree 1", [scene](const View& view) {
    return std::ranges::count_if(
        view.directions, [&](Vec3 direction) { return hits(scene.get(), view.origin, direction); });
  });
  for (const bool coherent : {false, true}) {
    const auto add = [&]<class Packet>(const std::string& name, auto function, Packet*) {
      casters.emplace_back(name + (coherent ? " coherent" : ""), [=](const View& view) {
        return cast_packets<Packet>(function, coherent, scene.get(), view);
      });
    };
    add("Embree 4", rtcIntersect4, static_cast<RTCRayHit4*>(nullptr));
    add("Embree 8", rtcIntersect8, static_cast<RTCRayHit8*>(nullptr));
    add("Embree 16", rtcIntersect16, static_cast<RTCRayHit16*>(nullptr));
  }
#if RTC_VERSION_MAJOR < 4
  casters.emplace_back("Embree stream",
                       [scene](const View& view) { return cast_streams(scene.get(), view); });
#endif
  return casters;
}

Caster embree_caster(std::span<const Triangle> triangles) {
  return [scene = build_scene(triangles)](std::span<const Sightline> rays) {
    size_t count = 0;
    for (const Sightline& ray : rays) count += hits(scene.get(), ray.origin, ray.direction) ? 1 : 0;
    return count;
  };
}

}  // namespace fpssim::bench
