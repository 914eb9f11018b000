// Actors that a policy plays.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// Before a tick, so that a policy senses just what an agent would between two steps. It rests while
// the caller drives its actor.
void run_policies(const Sim& sim, std::span<const ActorInput> given);
// During that tick. Nothing for an actor that no policy plays.
std::optional<Input> policy_input(const SimView& sim, uint32_t slot);

// `key` is as in a Pilot. The memory starts empty.
void set_policy(const Sim& sim, uint32_t slot, uint32_t key);

}  // namespace fpssim
