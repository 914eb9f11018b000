// The images that a Quake III map's shaders name.
#pragma once

#include "compiler/import/quake/quake_formats.hpp"
#include "compiler/looks/drawn_parts.hpp"

namespace fpssim::quake {

class Assets {
 public:
  // For a .pk3, or for a .bsp in a game's "maps" folder.
  Assets(const std::string& level_path, DrawnParts& drawn);

  // An index of the drawn images, or no_image.
  uint32_t image_of(const std::string& shader);

 private:
  void read_shaders(std::string_view script);

  DrawnParts& drawn_;
  std::string folder_;
  PackedFiles files_;
  std::map<std::string, std::string> images_;  // by shader
};

}  // namespace fpssim::quake
