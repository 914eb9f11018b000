#pragma once

#include <cstddef>
#include <string_view>

#include "runtime/geometry/kernels.hpp"

namespace fpssim {

struct Kernels;

// The instruction sets that this machine can run: best first, "scalar" last, then null.
const char* simd_target(size_t index);

// An empty name means the one in the environment variable FPSSIM_SIMD, or else the best. Throws
// for a name that `simd_target` does not list.
const Kernels& choose_kernels(std::string_view target);

// The name of the one that an empty name chooses.
const char* default_simd_target();

}  // namespace fpssim
