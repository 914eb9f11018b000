// How all that is neither a mesh nor an actor looks.
#pragma once

#include "camera/scene/stage.hpp"

namespace fpssim {

// They tint what has been drawn, so they come after the meshes and before the rest.
void draw_zones(Stage& stage);

// Props, pickups and flags.
void draw_objects(Stage& stage);

// Projectiles, muzzle flashes and marks.
void draw_shots(Stage& stage);

// The viewer's own, in front of its eye.
void draw_held_weapon(Stage& stage, const Lens& lens);

}  // namespace fpssim
