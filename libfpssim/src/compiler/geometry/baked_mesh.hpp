#pragma once

#include "compiler/support/storage.hpp"
#include "runtime/geometry/triangle_mesh.hpp"

namespace fpssim {

// A mesh with the memory that it refers to.
class BakedMesh : public TriangleMesh {
 public:
  // `simd` is as for `choose_kernels`.
  explicit BakedMesh(std::vector<Triangle> triangles, std::string_view simd = {});

 private:
  Storage storage_;
};

}  // namespace fpssim
