#include "compiler/support/os.hpp"

#include <filesystem>

#include "compiler/support/error.hpp"

namespace fpssim::os {

void fail(std::errc cause) {
  using enum std::errc;
  switch (cause) {
    case no_such_file_or_directory: throw Error("no such file");
    case not_a_directory: throw Error("part of the path is a file, not a folder");
    case is_a_directory: throw Error("this is a folder, not a file");
    case permission_denied:
    case operation_not_permitted: throw Error("permission denied");
    case no_space_on_device: throw Error("the disk is full");
    case file_too_large: throw Error("the file would be larger than the system allows");
    case read_only_file_system: throw Error("the file system is read-only");
    default: throw Error(std::make_error_code(cause).message());
  }
}

void check_encoding(const std::string& path) {
  try {
    const std::filesystem::path converted(path);
  } catch (const std::system_error&) {
    throw Error("the file name is not UTF-8");
  }
}

std::string folder_of(const std::string& path) {
  check_encoding(path);
  const std::filesystem::path whole(path);
  return whole.has_parent_path() ? whole.parent_path().string() : ".";
}

}  // namespace fpssim::os
