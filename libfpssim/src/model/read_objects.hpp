#pragma once

#include "model/profiles.hpp"

namespace fpssim {

// Reads `props`, `platforms`, `zones`, `pickups` and `spawners`, after the actors.
void read_objects(const Node& root, ProfileReader& profiles, Model& model);
// Gives the level those, with the ones that its `description` lists and that its parts brought.
void read_level_objects(const Node& description, ProfileReader& profiles, Model& model,
                        Level& level);

}  // namespace fpssim
