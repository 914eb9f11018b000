// One actor's part of a state, for a client that predicts it.
#pragma once

#include <string>

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

std::string encode_actor_state(const SimView& sim, uint32_t slot, bool with_objects);
// It refuses what a tick could not safely run on, and then changes nothing. Returns the actor's id.
uint32_t load_actor_state(const Sim& sim, std::string_view bytes);

// One tick, of which only the clock, the platforms and that actor's part are kept.
void predict_actor(const Sim& sim, const ActorInput& given);

}  // namespace fpssim
