
#include "runtime/sim/logic/variables.hpp"

#include "runtime/sim/logic/rows.hpp"

namespace fpssim {
namespace {

template <class Row>
const double* first_value(const SimView& sim) {
  static_assert(sizeof(Row) == sizeof(double));
  return reinterpret_cast<const double*>(sim.state.rows<Row>().data());
}

void give_first_values(const Sim& sim, fps_scope scope, uint32_t owner) {
  const std::span<const double> values = sim.model.logic.variables[scope];
  for (uint32_t index = 0; index < values.size(); ++index)
    set_variable(sim, scope, owner, index, values[index]);
}

}  // namespace

std::span<const double> variables_of(const SimView& sim, fps_scope scope, uint32_t owner) {
  const size_t count = sim.model.logic.variables[scope].size();
  switch (scope) {
    case FPS_SCOPE_TEAM: return {first_value<TeamVariable>(sim) + owner * count, count};
    case FPS_SCOPE_ACTOR: return {first_value<ActorVariable>(sim) + owner * count, count};
    default: return {first_value<WorldVariable>(sim), count};
  }
}

void set_variable(const Sim& sim, fps_scope scope, uint32_t owner, uint32_t index, double value) {
  // Adding zero turns -0 into 0, so that equal values have one hash.
  logic::variable(sim, variables_of(sim, scope, owner)[index]) = value + 0.0;
}

void start_variables(const Sim& sim) {
  give_first_values(sim, FPS_SCOPE_WORLD, 0);
  for (int32_t team = 0; team < sim.model.capacity.teams; ++team)
    give_first_values(sim, FPS_SCOPE_TEAM, team);
}

void start_variables(const Sim& sim, uint32_t slot) {
  give_first_values(sim, FPS_SCOPE_ACTOR, slot);
  give_first_values(sim, FPS_SCOPE_TEAM, sim.model.capacity.teams + slot);
}

std::span<const std::byte> user_bytes(const SimView& sim) {
  return std::as_bytes(sim.state.rows<UserBytes>()).first(sim.model.capacity.user_bytes);
}

void set_user_bytes(const Sim& sim, size_t offset, std::span<const std::byte> bytes) {
  std::ranges::copy(bytes, std::as_writable_bytes(logic::user_bytes(sim)).subspan(offset).begin());
}

}  // namespace fpssim
