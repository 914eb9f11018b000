// Text that the build puts into the library.
#pragma once

#include <span>
#include <string_view>

namespace fpssim {

struct BundledFile {
  const char* name;
  std::string_view text;
};

// Sorted by name.
std::span<const BundledFile> bundled_scenarios();
std::span<const BundledFile> bundled_policies();
// The built-in weapons, brains and archetypes, in the form that users write.
std::string_view built_ins_text();
std::string_view first_defaults_text();

}  // namespace fpssim
