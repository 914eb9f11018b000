#pragma once

#include "model/model.hpp"
#include "model/node.hpp"

namespace fpssim {

// Sets the task's sensors and the size of its observations.
void read_sensors(const Node& sensors, const Model& model, TaskSpec& task);

// Refuses `user` unless every level has a navmesh and a goal zone.
void require_goal_routes(const Node& user, const Model& model);

}  // namespace fpssim
