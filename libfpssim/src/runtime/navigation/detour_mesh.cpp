
#include "runtime/navigation/detour_mesh.hpp"

#include "runtime/math/bounds.hpp"

namespace fpssim {

std::array<float, 3> DetourMesh::rounded(Vec3 point) const {
  return {nearest_whole(point.x), nearest_whole(point.z * height_scale), nearest_whole(point.y)};
}

void DetourMesh::query_column(Vec3 point, float reach, dtPolyQuery& visitor) const {
  // Cut to the mesh, because Detour visits every tile that the box could touch.
  const Vec3 low = max(horizontal(point - splat(reach + 1)), {});
  const Vec3 high = min({point.x + reach + 1, point.y + reach + 1, size.z}, size);
  if (!(low.x <= high.x && low.y <= high.y)) return;
  const Vec3 middle = centre({low, high});
  const Vec3 half = high - middle;
  query->queryPolygons(std::array{middle.x, middle.z, middle.y}.data(),
                       std::array{half.x, half.z, half.y}.data(), &filter, &visitor);
}

}  // namespace fpssim
