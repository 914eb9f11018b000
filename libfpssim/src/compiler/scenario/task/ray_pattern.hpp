#pragma once

#include "compiler/support/storage.hpp"
#include "runtime/model/task.hpp"
#include "runtime/sense/sensor_type.hpp"

namespace fpssim {

// For rays, at even angles; for an image, through the pixels of a pinhole camera.
RayPattern make_ray_pattern(RayLayout layout, const SensorParams& params, Storage& storage);

}  // namespace fpssim
