#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <random>
#include <string>

#include "compiler/support/error.hpp"

namespace fpssim::testing {

using ::testing::HasSubstr;

template <class Work>
std::string error_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

// The code units of UTF-16 or UTF-32 text, as a file holds them.
template <class Text>
std::string wide_bytes(const Text& text, bool big_endian) {
  constexpr int size = sizeof(typename Text::value_type);
  std::string bytes;
  for (const char32_t unit : text) {
    for (int i = 0; i < size; ++i) {
      bytes += static_cast<char>(unit >> (8 * (big_endian ? size - 1 - i : i)));
    }
  }
  return bytes;
}

class TemporaryFolder {
 public:
  // The name is not ASCII, as many users' folders are not.
  TemporaryFolder() {
    do {
      path_ = ::testing::TempDir() + "fpssim-\xC5\xBC-" + std::to_string(std::random_device()());
    } while (!std::filesystem::create_directory(path_));
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  auto file_count() const { return std::distance(std::filesystem::directory_iterator(path_), {}); }

 private:
  std::string path_;
};

}  // namespace fpssim::testing
