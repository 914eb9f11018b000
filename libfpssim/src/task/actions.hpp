// From an agent's numbers to an Input, and back.
#pragma once

#include "model/task.hpp"
#include "schema/messages.hpp"

namespace fpssim {

// How many values that number of an action can take; 0 if it is continuous.
uint32_t choice_count(const ActionSpec& spec, size_t index);

// Refuses a number that is not finite, or not one of the choices.
void check_action(const ActionSpec& spec, const float* action);
Input to_input(const ActionSpec& spec, const float* action);

// Writes the action that comes nearest to the input, whose `aim` it ignores.
void to_action(const ActionSpec& spec, const Input& input, float* action);

}  // namespace fpssim
