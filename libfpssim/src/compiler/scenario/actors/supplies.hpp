// Lists of what the actors of a scenario can come to carry, and to drop.
#pragma once

#include "compiler/scenario/node.hpp"
#include "compiler/scenario/scenario.hpp"

namespace fpssim {

// A pickup that waits out of the game until somebody drops it.
struct Drop {
  std::string name;
  PickupSpec spec;
};

// For a level with these objects. Each of `names` must be that of one of its pickups.
std::vector<Drop> list_drops(const Scenario& scenario, const Objects& objects,
                             std::span<const Node> names);

// Fills in the model's `weapons`. Refuses a pickup with rounds that none of them takes.
void list_weapons(Scenario& scenario);

}  // namespace fpssim
