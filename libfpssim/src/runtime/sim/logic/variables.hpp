// The scenario's variables, and the host's own bytes.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// `owner` is a slot for an actor's, and a `team_index` for a team's.
std::span<const double> variables_of(const SimView& sim, fps_scope scope, uint32_t owner);

// The value must be finite.
void set_variable(const Sim& sim, fps_scope scope, uint32_t owner, uint32_t index, double value);
// Gives those of the world and of every team their first values.
void start_variables(const Sim& sim);
// The same for a new actor's, and for those that it has as a team of one.
void start_variables(const Sim& sim, uint32_t slot);

std::span<const std::byte> user_bytes(const SimView& sim);
// They must fit.
void set_user_bytes(const Sim& sim, size_t offset, std::span<const std::byte> bytes);

}  // namespace fpssim
