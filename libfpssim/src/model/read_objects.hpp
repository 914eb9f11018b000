#pragma once

#include "model/profiles.hpp"

namespace fpssim {

// Reads `props`, `platforms`, `zones`, `pickups` and `spawners`, after the actors.
void read_objects(const Node& root, ProfileReader& profiles, Model& model);

}  // namespace fpssim
