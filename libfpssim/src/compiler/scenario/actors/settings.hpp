// Naming and checking an actor's parameters, for scenarios and edits alike.
#pragma once

#include <string>

#include "runtime/schema/actor_params.hpp"

namespace fpssim {

// By a lower-case path, such as movement.walk_speed.
const Setting& require_setting(const std::string& path);

// These refuse values that are each in range but clash, naming both.
void check_order(const KeyOrder& order, float low, float high);
void check_consistent(const ActorParams& params);

}  // namespace fpssim
