#include "compiler/geometry/simd.hpp"

#include <algorithm>
#include <string>

#include "compiler/support/error.hpp"
#include "compiler/support/os.hpp"
#include "runtime/geometry/kernels.hpp"

namespace fpssim {
namespace {

// Asking the processor is slow in a virtual machine, so it is asked once.
const SimdTargets& available_targets() {
  static const SimdTargets targets = detect_simd_targets();
  return targets;
}

const Kernels& kernels_named(std::string_view name) {
  std::string valid;
  for (const SimdTarget& target : available_targets()) {
    if (name == target.name) return *target.kernels;
    valid += valid.empty() ? "" : ", ";
    valid += target.name;
  }
  throw Error("this machine has no SIMD target \"" + std::string(name) + "\"; it has " + valid);
}

}  // namespace

const char* simd_target(size_t index) {
  return index < available_targets().size() ? available_targets()[index].name : nullptr;
}

const Kernels& choose_kernels(std::string_view target) {
  if (!target.empty()) return kernels_named(target);
  const std::string wanted = os::environment_variable("FPSSIM_SIMD");
  if (wanted.empty()) return *available_targets()[0].kernels;
  return *with_error_context("FPSSIM_SIMD", Fault::input, [&] { return &kernels_named(wanted); });
}

const char* default_simd_target() {
  const Kernels* chosen = &choose_kernels({});
  return std::ranges::find(available_targets(), chosen, &SimdTarget::kernels)->name;
}

}  // namespace fpssim
