#pragma once

#include "model/defaults.hpp"
#include "model/model.hpp"

namespace fpssim {

// Slots beyond those that a scenario needs.
int64_t spare_actors(const Defaults& defaults);

// Fills in the capacities that the scenario left open, and lays out the state.
void plan_state(Model& model, const Capacity& given);

// The projectiles that the weapon can keep in the air.
int64_t most_in_flight(const WeaponParams& weapon);

// Refuses a need that the scenario would have made room for, had it been written there.
void check_room_for_projectiles(int64_t count, const Model& model);
void check_room_for(const Variety& variety, const Model& model);

}  // namespace fpssim
