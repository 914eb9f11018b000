// Pictures of a world. Drawing one only reads the state, and allocates nothing.
#pragma once

#include <string_view>

#include "runtime/model/task.hpp"

namespace fpssim {

// Lets a camera sensor draw, with the kernels of that SIMD target. `skins` has each level's own
// looks, or null for one that is drawn in its theme.
void attach_camera(SensorSpec& sensor, std::string_view simd_target,
                   std::span<const Skin* const> skins);

}  // namespace fpssim
