#pragma once

#include <optional>
#include <string_view>

namespace fpssim {

struct SniffedFile {
  std::string_view name;
  std::string_view ending;  // empty if no importer reads it
  std::string_view advice;  // for one that none reads
};

// What the first bytes of a file look like, if they give it away.
std::optional<SniffedFile> sniff_file(std::string_view head);

// Whether they are text in no encoding at all.
bool looks_binary(std::string_view head);

}  // namespace fpssim
