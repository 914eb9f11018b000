#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <memory>
#include <numeric>

#include "io/error.hpp"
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

bool hits(RTCScene scene, const Sightline& ray) {
  const auto [origin, direction] = ray;
  RTCRayHit query;
  query.ray = {origin.x,    origin.y,    origin.z, 0,         direction.x,
               direction.y, direction.z, 0,        ray_range, ~0U};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
  rtcIntersect1(scene, &query);
#else
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(scene, &context, &query);
#endif
  return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
}

}  // namespace

Caster embree_caster(std::span<const Triangle> triangles) {
  return [scene = build_scene(triangles)](std::span<const Sightline> rays) {
    size_t count = 0;
    for (const Sightline& ray : rays) count += hits(scene.get(), ray) ? 1 : 0;
    return count;
  };
}

}  // namespace fpssim::bench
