#include "runtime/navigation/detour_mesh.hpp"

namespace fpssim {

std::array<float, 3> DetourMesh::rounded(Vec3 point) const {
  return {nearest_whole(point.x), nearest_whole(point.z * height_scale), nearest_whole(point.y)};
}

void DetourMesh::query_column(const DetourPart& part, Vec3 point, float reach,
                              dtPolyQuery& visitor) const {
  // Cut to the part, because Detour visits every tile that the box could touch.
  const Vec3 spread = splat(reach * scale + 1);
  const Vec3 low = max(horizontal(point * scale - spread), part.bounds.low);
  const Vec3 high = min(horizontal(point * scale + spread) + vertical(unlimited), part.bounds.high);
  if (!(low.x <= high.x && low.y <= high.y)) return;
  const Vec3 middle = centre({low, high});
  const Vec3 half = high - middle;
  part.query->queryPolygons(std::array{middle.x, middle.z, middle.y}.data(),
                            std::array{half.x, half.z, half.y}.data(), &filter, &visitor);
}

}  // namespace fpssim
