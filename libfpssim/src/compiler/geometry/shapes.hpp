// Closed, welded solids that fill a box.
#pragma once

#include "compiler/geometry/parts.hpp"

namespace fpssim {

struct ShapeBox {
  WorldPoint min;
  WorldPoint max;  // no less than min; equal on one axis, the box is a single quad
  float yaw = 0;   // degrees about the vertical through the box's centre
  uint32_t layers = 1;
};

// The way in which a ramp or stairs rise, before the yaw.
enum class Rise : int32_t { plus_x, minus_x, plus_y, minus_y };

// The fewest that a shape with this many steps has. A box has one step, and a ramp none.
size_t least_triangles(const ShapeBox& box, int32_t steps);

void add_box(LevelParts& parts, const ShapeBox& box);
// A wedge from min.z at one end to max.z at the other.
void add_ramp(LevelParts& parts, const ShapeBox& box, Rise rise);
// Equal steps: the first riser stands at the low end and the last tread lies at max.z.
void add_stairs(LevelParts& parts, const ShapeBox& box, Rise rise, int32_t steps);

}  // namespace fpssim
