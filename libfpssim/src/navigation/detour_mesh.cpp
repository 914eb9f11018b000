#include "navigation/detour_mesh.hpp"

#include <DetourNavMeshBuilder.h>

#include <new>

namespace fpssim {
namespace {

// Detour squares distances between the middles of edges, which stays exact up to 2,048.
constexpr float max_detour_height = 2000;

float whole(float value) { return std::floor(value + 0.5F); }

}  // namespace

DetourMesh::DetourMesh(const PolygonMesh& mesh) {
  const float height_step = mesh.cell_height / mesh.cell_size;
  height_scale_ = min(1, max_detour_height / (max_height_steps * height_step));
  std::vector<uint16_t> vertices = mesh.vertices;
  for (size_t i = 0; i < vertices.size(); i += 3) {
    vertices[i + 1] = static_cast<uint16_t>(whole(vertices[i + 1] * height_step * height_scale_));
    size_ = max(size_, Vec3{vertices[i] + 1.0F, vertices[i + 2] + 1.0F, vertices[i + 1] + 1.0F});
  }
  const std::vector<uint16_t> flags(polygon_count(mesh), 1);
  const std::vector<uint8_t> areas(polygon_count(mesh), 0);
  dtNavMeshCreateParams params{.verts = vertices.data(),
                               .vertCount = static_cast<int>(vertices.size() / 3),
                               .polys = mesh.polygons.data(),
                               .polyFlags = flags.data(),
                               .polyAreas = areas.data(),
                               .polyCount = static_cast<int>(polygon_count(mesh)),
                               .nvp = corners_per_polygon,
                               .bmax = {size_.x, size_.z, size_.y},
                               .cs = 1,
                               .ch = 1,
                               .buildBvTree = true};
  unsigned char* data = nullptr;
  int data_size = 0;
  if (!dtCreateNavMeshData(&params, &data, &data_size)) throw std::bad_alloc();
  if (dtStatusFailed(navmesh_.init(data, data_size, DT_TILE_FREE_DATA))) {
    dtFree(data);
    throw std::bad_alloc();
  }
  constexpr int fewest_nodes = 4;
  if (dtStatusFailed(query_.init(&navmesh_, fewest_nodes))) throw std::bad_alloc();
  first_reference_ = navmesh_.getPolyRefBase(navmesh_.getTileAt(0, 0, 0));
}

std::array<float, 3> DetourMesh::rounded(Vec3 point) const {
  return {whole(point.x), whole(point.z * height_scale_), whole(point.y)};
}

void DetourMesh::query_column(Vec3 point, float reach, dtPolyQuery& visitor) const {
  // Cut to the mesh, because Detour visits every tile that the box could touch.
  const Vec3 low = max(horizontal(point - splat(reach + 1)), {});
  const Vec3 high = min({point.x + reach + 1, point.y + reach + 1, size_.z}, size_);
  if (!(low.x <= high.x && low.y <= high.y)) return;
  const Vec3 middle = centre({low, high});
  const Vec3 half = high - middle;
  query_.queryPolygons(std::array{middle.x, middle.z, middle.y}.data(),
                       std::array{half.x, half.z, half.y}.data(), &filter_, &visitor);
}

}  // namespace fpssim
