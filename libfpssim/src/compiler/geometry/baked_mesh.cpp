
#include "compiler/geometry/baked_mesh.hpp"

#include "compiler/geometry/build_bvh.hpp"
#include "compiler/geometry/simd.hpp"

namespace fpssim {

BakedMesh::BakedMesh(std::vector<Triangle> triangles, std::string_view simd) {
  const Kernels& kernels = choose_kernels(simd);
  const std::span<const Triangle> kept = storage_.keep(std::move(triangles));
  TriangleMesh::operator=({kept, build_bvh(kept, storage_), kernels});
}

}  // namespace fpssim
