// From an agent's numbers to an Input, and back.
#pragma once

#include "runtime/model/task.hpp"
#include "runtime/schema/messages.hpp"

namespace fpssim {

// How many values that number of an action can take; 0 if it is continuous.
uint32_t choice_count(const ActionSpec& spec, size_t index);

Command command_for(const ActionSpec& spec, const float* action);

// Writes the action that comes nearest to the input, whose `aim` it ignores.
void to_action(const ActionSpec& spec, const Input& input, float* action);

}  // namespace fpssim
