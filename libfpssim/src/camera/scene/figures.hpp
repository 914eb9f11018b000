// Actors, as jointed figures that stay inside their hit shapes.
#pragma once

#include "camera/scene/stage.hpp"

namespace fpssim {

// All that are alive, but for the viewer.
void draw_actors(Stage& stage);

}  // namespace fpssim
