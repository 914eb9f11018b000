#pragma once

#include "runtime/sim/core/refusal.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

std::optional<StartFailure> start_pickups(const Sim& sim);
void collect_pickups(const Sim& sim);

}  // namespace fpssim
