// Highway includes this file once for each target, and with it the headers that end in _inl.
#include "camera/raster/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

// The same targets as in runtime/geometry/kernels.cpp.
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "camera/raster/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/geometry/lanes_inl.hpp"

#include "runtime/geometry/crossing_inl.hpp"

#include "camera/raster/pixels_inl.hpp"

#include "camera/raster/shaders_inl.hpp"
#include "camera/raster/walk_inl.hpp"

#include "camera/raster/meshes_inl.hpp"
#include "camera/raster/output_inl.hpp"
#include "camera/raster/rays_inl.hpp"
#include "camera/raster/solids_inl.hpp"

namespace fpssim::raster::HWY_NAMESPACE {
[[maybe_unused]] constexpr RasterKernels kernels{
    clear,     draw_mesh, draw_sky, draw_haze,  draw_water,   draw_polyhedron, draw_ellipsoid,
    is_hidden, write,     aim_rays, trace_mesh, rays_through, write_rays};
}

#if HWY_ONCE
namespace fpssim::raster {

const RasterKernels& kernels_for(std::string_view target) {
  const RasterKernels* chosen = nullptr;
  if (target == "avx512") chosen = HWY_CHOOSE_AVX3(kernels);
  if (target == "avx2") chosen = HWY_CHOOSE_AVX2(kernels);
  if (target == "sse4") chosen = HWY_CHOOSE_SSE4(kernels);
  if (target == "wasm") chosen = HWY_CHOOSE_WASM(kernels);
#ifdef HWY_NEON_WITHOUT_AES
  if (target == "neon") chosen = HWY_CHOOSE_NEON_WITHOUT_AES(kernels);
#else
  if (target == "neon") chosen = HWY_CHOOSE_NEON(kernels);
#endif
  return chosen != nullptr ? *chosen : *HWY_CHOOSE_FALLBACK(kernels);
}

}  // namespace fpssim::raster
#endif
