#pragma once

#include "model/task.hpp"

namespace fpssim {

// For rays, at even angles; for an image, through the pixels of a pinhole camera.
RayPattern make_ray_pattern(SensorKind kind, const SensorParams& params);

}  // namespace fpssim
