// Highway includes this file once for each target, and with it the headers that end in _inl.
#include "runtime/geometry/kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

// The scalar fallback is wanted even where a vector target is always there. SVE has nothing to add
// at eight lanes, and emulators would pick it in place of NEON.
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/geometry/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/geometry/lanes_inl.hpp"

#include "runtime/geometry/crossing_inl.hpp"

#include "runtime/geometry/cast_inl.hpp"
#include "runtime/geometry/fan_inl.hpp"

#include "runtime/geometry/bundle_inl.hpp"

#include "runtime/geometry/bundle_leaf_inl.hpp"

#include "runtime/geometry/bundle_cast_inl.hpp"
#include "runtime/geometry/gather_inl.hpp"

namespace fpssim::HWY_NAMESPACE {
[[maybe_unused]] constexpr Kernels kernels{cast<false>,    cast<true>,    cast_fan,
                                           collect<false>, collect<true>, sort_few};
}

#if HWY_ONCE
namespace fpssim {

SimdTargets detect_simd_targets() {
  const int64_t supported = hwy::SupportedTargets();
  SimdTargets targets;
  const auto offer = [&](const char* name, int64_t target, const Kernels* compiled) {
    if (compiled != nullptr && (supported & target) != 0) targets.push({name, compiled});
  };
  offer("avx512", HWY_AVX3, HWY_CHOOSE_AVX3(kernels));
  offer("avx2", HWY_AVX2, HWY_CHOOSE_AVX2(kernels));
  offer("sse4", HWY_SSE4, HWY_CHOOSE_SSE4(kernels));
  offer("neon", HWY_NEON, HWY_CHOOSE_NEON(kernels));
#ifdef HWY_NEON_WITHOUT_AES
  // Later versions of Highway keep the plain name for processors that also have AES.
  if (targets.empty()) offer("neon", HWY_NEON_WITHOUT_AES, HWY_CHOOSE_NEON_WITHOUT_AES(kernels));
#endif
  offer("wasm", HWY_WASM, HWY_CHOOSE_WASM(kernels));
  targets.push({"scalar", HWY_CHOOSE_FALLBACK(kernels)});
  return targets;
}

}  // namespace fpssim
#endif
