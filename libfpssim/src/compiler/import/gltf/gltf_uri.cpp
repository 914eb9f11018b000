#include "compiler/import/gltf/gltf_uri.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "compiler/support/error.hpp"
#include "compiler/support/os.hpp"

namespace fpssim {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_uri_bytes = 4096;

// Many exporters encode nothing, so a plus, or a percent sign without two digits, is itself.
std::string percent_decoded(std::string_view uri) {
  std::string text;
  while (!uri.empty()) {
    unsigned char byte = 0;
    const bool encoded = uri.size() >= 3 && uri[0] == '%' &&
                         std::from_chars(&uri[1], uri.data() + 3, byte, 16).ptr == uri.data() + 3;
    text += encoded ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(encoded ? 3 : 1);
  }
  return text;
}

bool leads_out(const fs::path& relative) {
  return relative.empty() || relative.has_root_path() || *relative.begin() == "..";
}

fs::path without_links(const fs::path& path) {
  const std::optional<std::string> real = os::real_path(path.string());
  if (!real) throw Error("no such file; it must be kept with the level file");
  return *real;
}

}  // namespace

std::string path_of_uri(std::string_view uri, const std::string& level_path) {
  if (uri.size() > max_uri_bytes) throw Error("the file name is too long");
  std::string name = percent_decoded(uri);
  if (name.find('\0') != std::string::npos) throw Error("the file name holds a zero byte");
  os::check_encoding(name);
  std::ranges::replace(name, '\\', '/');
  const std::string rule = "; a level can use only files in its own folder";
  if (name.find(':') < name.find('/')) throw Error("this is a URL or names a drive" + rule);
  const fs::path relative = fs::path(name).lexically_normal();
  if (leads_out(relative)) throw Error("this path leads outside" + rule);

  const fs::path folder = without_links(fs::path(level_path).parent_path() / ".");
  const fs::path real = without_links(folder / relative);
  if (leads_out(real.lexically_relative(folder))) throw Error("this link leads outside" + rule);
  return real.string();
}

}  // namespace fpssim
