// The base colours, textures and vertex colours of a glTF file.
#pragma once

#include <nlohmann/json.hpp>

#include "compiler/import/gltf/gltf_surface.hpp"
#include "compiler/looks/drawn_parts.hpp"
#include "compiler/support/json.hpp"

namespace fpssim {

class GltfLooks {
 public:
  GltfLooks(GltfFile& file, DrawnParts& drawn);

  DrawnParts& drawn() { return drawn_; }
  FaceLooks of(const GltfSurface& surface, const std::array<size_t, 3>& vertices);

 private:
  struct Material {
    std::optional<std::array<double, 3>> factor;  // nothing: it has the theme's looks
    uint32_t image = no_image;
    bool uses_second_places = false;
    std::array<double, 2> offset{0, 0};
    std::array<double, 2> scale{1, 1};
  };

  const Material& material(int index);
  Material read_material(const Json& json);
  uint32_t read_image(size_t index);

  GltfFile& file_;
  DrawnParts& drawn_;
  Json json_;
  std::map<int, Material> materials_;
};

}  // namespace fpssim
