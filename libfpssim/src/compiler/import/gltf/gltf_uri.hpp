#pragma once

#include <string>
#include <string_view>

namespace fpssim {

// The file that a URI in `level_path` names. Refuses a URL, and any way out of the level's folder.
std::string path_of_uri(std::string_view uri, const std::string& level_path);

}  // namespace fpssim
