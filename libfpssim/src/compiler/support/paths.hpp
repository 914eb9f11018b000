// The only way between text and std::filesystem. On Windows its own conversions follow the locale,
// and ours are always UTF-8.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "compiler/support/error.hpp"

namespace fpssim {

inline std::filesystem::path as_path(std::string_view text) {
  try {
    return std::u8string(text.begin(), text.end());
  } catch (const std::system_error&) {
    throw Error("the file name is not UTF-8");
  }
}

inline std::string as_text(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

// `name` itself, if it is absolute.
inline std::string path_in(std::string_view folder, std::string_view name) {
  return as_text(as_path(folder) / as_path(name));
}

}  // namespace fpssim
