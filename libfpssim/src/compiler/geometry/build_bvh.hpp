#pragma once

#include "compiler/support/storage.hpp"
#include "runtime/geometry/bvh.hpp"
#include "runtime/geometry/triangle.hpp"

namespace fpssim {

Bvh build_bvh(std::span<const Triangle> triangles, Storage& storage);

}  // namespace fpssim
