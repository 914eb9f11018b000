#pragma once

#include "compiler/scenario/node.hpp"
#include "compiler/scenario/scenario.hpp"

namespace fpssim {

extern const ParamGroup brain_state_table;
extern const ParamGroup transition_table;

// `inherited`, which may be null, with the `states` and `start` of a brain object on top. New
// state names are added to the model's.
const StateMachine* read_machine(const Node& brain, const StateMachine* inherited,
                                 Scenario& scenario);

// The error for a state that the machine lacks.
std::string unknown_state(const StateMachine& machine, std::string_view name);

}  // namespace fpssim
