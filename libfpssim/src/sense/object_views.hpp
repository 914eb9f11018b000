#pragma once

#include <vector>

#include "sim/sim.hpp"

namespace fpssim {

// Every prop, platform, zone, pickup and spawner, in id order.
std::vector<fps_object> view_objects(const Sim& sim);

}  // namespace fpssim
