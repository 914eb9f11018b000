// Pictures of a world. Drawing one only reads the state, and allocates nothing.
#pragma once

#include <string_view>

#include "runtime/model/task.hpp"

namespace fpssim {

// Lets a sensor that gives a picture draw it, with the kernels of that SIMD target.
void attach_camera(SensorSpec& sensor, std::string_view simd_target);

}  // namespace fpssim
