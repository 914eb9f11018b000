// The nearest things of one kind, a row each, in the actor's own frame.
#pragma once

#include "sim/sim.hpp"

namespace fpssim {

void sense_actors(const Sim& sim, uint32_t slot, const SensorSpec& sensor, float* out);
void sense_projectiles(const Sim& sim, uint32_t slot, const SensorSpec& sensor, float* out);
void sense_pickups(const Sim& sim, uint32_t slot, const SensorSpec& sensor, float* out);

}  // namespace fpssim
