// How objects and shots look.
#pragma once

#include "camera/scene/stage.hpp"

namespace fpssim {

// Props, pickups and flags.
void draw_objects(Stage& stage);

// Projectiles, muzzle flashes and marks.
void draw_shots(Stage& stage);

// The viewer's own, in front of its eye.
void draw_held_weapon(Stage& stage, const Lens& lens);

}  // namespace fpssim
