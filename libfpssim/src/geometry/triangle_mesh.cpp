#include "geometry/triangle_mesh.hpp"

#include <utility>

#include "geometry/simd.hpp"

namespace fpssim {

TriangleMesh::TriangleMesh(std::vector<Triangle> triangles, std::string_view simd)
    : kernels_(&choose_kernels(simd)),
      triangles_(std::move(triangles)),
      bvh_(build_bvh(triangles_)) {
  for (const Triangle& triangle : triangles_) bounds_ = merged(bounds_, bounds_of(triangle));
}

}  // namespace fpssim
