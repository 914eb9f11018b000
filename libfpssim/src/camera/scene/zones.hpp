// How zones look.
#pragma once

#include "camera/scene/stage.hpp"

namespace fpssim {

struct ZoneLook {
  SeenClass seen;
  Color color;
  uint32_t opacity;  // in 256ths
  Form form = Form::box;
  Frame frame{};
};

// Nothing for one that is not seen.
std::optional<ZoneLook> look_of_zone(const Viewpoint& view, uint32_t index);

// They tint what has been drawn, so they come after the meshes and before the rest.
void draw_zones(Stage& stage);

}  // namespace fpssim
