#pragma once

#include "model/model.hpp"
#include "model/node.hpp"

namespace fpssim {

extern const ParamGroup brain_state_table;
extern const ParamGroup transition_table;

// `inherited`, which may be null, with the `states` and `start` of a brain object on top. New
// state names are added to the model's.
std::shared_ptr<const Machine> read_machine(const Node& brain,
                                            std::shared_ptr<const Machine> inherited, Model& model);

// The error for a state that the machine lacks.
std::string unknown_state(const Machine& machine, std::string_view name);

}  // namespace fpssim
