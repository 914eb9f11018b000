// Other engines' axes.
#pragma once

#include "fpssim/fpssim.h"
#include "runtime/math/vec3.hpp"

namespace fpssim {

inline constexpr uint32_t axes_count = FPS_AXES_Z_UP_LEFT + 1;

// Here and below, `axes` is one of fps_axes.
WorldPoint to_host(WorldPoint point, uint32_t axes);
WorldPoint from_host(WorldPoint point, uint32_t axes);
fps_transform make_transform(WorldPoint position, float yaw, float pitch, uint32_t axes);

}  // namespace fpssim
