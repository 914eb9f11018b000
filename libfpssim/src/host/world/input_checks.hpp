// What a caller gives to a step is checked here, before any world changes.
#pragma once

#include "runtime/task/episode.hpp"

namespace fpssim {

// Refuses a number that is not finite, naming its field, and a lag that cannot be made up for.
void check_input(const Model& model, const Input& input);

// Refuses players and modes that do not exist.
void check_agents(const Model& model, const TaskStep& step);
// Refuses a number that is not finite, or not one of the choices.
void check_actions(const TaskStep& step, size_t worlds);

}  // namespace fpssim
