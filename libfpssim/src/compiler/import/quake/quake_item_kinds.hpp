// What each of the games' items gives.
#pragma once

#include <nlohmann/json.hpp>

#include "compiler/import/quake/quake_source.hpp"

namespace fpssim::quake {

struct Item {
  Json pickup;
  double respawn_delay;  // s
};

bool is_item(const Entity& entity, Game game);
// Nothing for an entity of another kind.
std::optional<Item> item_of(const Entity& entity, Game game);

}  // namespace fpssim::quake
