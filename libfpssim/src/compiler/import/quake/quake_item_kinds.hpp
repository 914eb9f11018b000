// What each of the games' items gives.
#pragma once

#include <nlohmann/json.hpp>

#include "compiler/import/quake/quake_source.hpp"
#include "compiler/support/json.hpp"

namespace fpssim::quake {

struct Item {
  Json pickup;
  double respawn_delay;       // s
  std::string stand_in = {};  // the weapon of Quake III that it gives in place of its own
};

bool is_item(const Entity& entity, Game game);
// Of an entity that is one.
Item item_of(const Entity& entity, Game game);

}  // namespace fpssim::quake
