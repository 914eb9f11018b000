
#include "compiler/navbake/detour_copy.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <map>
#include <memory>
#include <new>

#include "compiler/support/progress.hpp"

namespace fpssim {
namespace {

// Detour squares distances between the middles of edges, which stays exact up to 2,048.
constexpr float max_exact_width = 2010;
constexpr float max_detour_height = 2000;
// Its vertices have 16 bits.
constexpr float max_detour_width = 30'000;
constexpr uint16_t no_detour_index = 0xffff;
// Few enough that their corners can be numbered, even if they share none.
constexpr uint32_t polygons_in_a_part = 8192;

DetourPart make_part(const PolygonMesh& mesh, const DetourMesh& detour, uint32_t first,
                     uint32_t count, Storage& storage) {
  const float height_step = mesh.cell_height / mesh.cell_size;
  DetourPart part{.first_polygon = first};
  std::vector<uint16_t> vertices;
  std::map<uint32_t, uint16_t> numbers;
  const auto number_of = [&](uint32_t vertex) {
    const auto [known, is_new] = numbers.emplace(vertex, static_cast<uint16_t>(numbers.size()));
    if (!is_new) return known->second;
    const auto at = [&](int axis) {
      return static_cast<float>(mesh.vertices[size_t{3} * vertex + axis]);
    };
    const Vec3 point{nearest_whole(at(0) * detour.scale), nearest_whole(at(2) * detour.scale),
                     nearest_whole(at(1) * height_step * detour.height_scale)};
    part.bounds = merged(merged(part.bounds, horizontal(point)), point + splat(1));
    for (const float value : {point.x, point.z, point.y})
      vertices.push_back(static_cast<uint16_t>(value));
    return known->second;
  };
  std::vector<uint16_t> polygons(count * polygon_stride, no_detour_index);
  for (size_t i = 0; i < polygons.size(); ++i) {
    const uint32_t index = mesh.polygons[first * polygon_stride + i];
    if (index == no_index) continue;
    if (i % polygon_stride < corners_per_polygon) {
      polygons[i] = number_of(index);
    } else if (detour.can_search) {
      polygons[i] = static_cast<uint16_t>(index);
    }
  }

  const std::vector<uint16_t> flags(count, 1);
  const std::vector<uint8_t> areas(count, 0);
  const Vec3 size = part.bounds.high;
  dtNavMeshCreateParams params{.verts = vertices.data(),
                               .vertCount = static_cast<int>(numbers.size()),
                               .polys = polygons.data(),
                               .polyFlags = flags.data(),
                               .polyAreas = areas.data(),
                               .polyCount = static_cast<int>(count),
                               .nvp = corners_per_polygon,
                               .bmax = {size.x, size.z, size.y},
                               .cs = 1,
                               .ch = 1,
                               .buildBvTree = true};
  dtNavMesh& navmesh = *storage.keep_object(std::make_unique<dtNavMesh>());
  dtNavMeshQuery& query = *storage.keep_object(std::make_unique<dtNavMeshQuery>());
  unsigned char* data = nullptr;
  int data_size = 0;
  if (!dtCreateNavMeshData(&params, &data, &data_size)) throw std::bad_alloc();
  if (dtStatusFailed(navmesh.init(data, data_size, DT_TILE_FREE_DATA))) {
    dtFree(data);
    throw std::bad_alloc();
  }
  constexpr int fewest_nodes = 4;
  if (dtStatusFailed(query.init(&navmesh, fewest_nodes))) throw std::bad_alloc();
  part.first_reference = navmesh.getPolyRefBase(navmesh.getTileAt(0, 0, 0));
  part.navmesh = &navmesh;
  part.query = &query;
  return part;
}

}  // namespace

DetourMesh make_detour_mesh(const PolygonMesh& mesh, Storage& storage) {
  float width = 0;
  float top = RC_SPAN_MAX_HEIGHT;
  for (size_t i = 0; i < mesh.vertices.size(); ++i) {
    float& most = i % 3 == 1 ? top : width;
    most = max(most, static_cast<float>(mesh.vertices[i]));
  }
  const uint32_t count = polygon_count(mesh);
  DetourMesh detour;
  detour.can_search = width <= max_exact_width && count <= max_detour_polygons &&
                      mesh.vertices.size() / 3 < no_detour_index;
  detour.height_scale = min(1, max_detour_height / (top * (mesh.cell_height / mesh.cell_size)));
  while (width * detour.scale > max_detour_width) detour.scale /= 2;

  const uint32_t most = detour.can_search ? count : polygons_in_a_part;
  std::vector<DetourPart> parts;
  for (uint32_t first = 0; first < count; first += most) {
    parts.push_back(make_part(mesh, detour, first, std::min(most, count - first), storage));
    Heartbeat::count(most);
  }
  detour.parts = storage.keep(std::move(parts));
  return detour;
}

}  // namespace fpssim
