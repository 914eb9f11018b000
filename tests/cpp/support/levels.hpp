// Real levels made by other people live outside the repository; tests skip when they are missing.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

namespace fpssim::testing {

// Empty if the file is not there.
inline std::string outside_level(const std::string& name) {
  const char* folder = std::getenv("FPSSIM_LEVELS");
  const std::filesystem::path path =
      std::filesystem::path(folder != nullptr ? folder : FPSSIM_SOURCE_DIR "/../shared/levels") /
      name;
  return std::filesystem::exists(path) ? path.string() : "";
}

}  // namespace fpssim::testing
