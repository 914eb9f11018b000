#pragma once

#include "compiler/scenario/node.hpp"
#include "compiler/scenario/scenario.hpp"

namespace fpssim {

// Sets the task's sensors and the size of its observations.
void read_sensors(const Node& sensors, const Scenario& scenario, TaskSpec& task, Storage& storage);

// Refuses `user` unless every level has a navmesh and a goal zone.
void require_goal_routes(const Node& user, const Scenario& scenario);

}  // namespace fpssim
