// How the runtime says no. It has no exceptions and no text: the host puts these into words.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fpssim {

// What is refused changes nothing.
enum class Refusal {
  none,
  // There is no place for a body.
  buried,
  no_room,
  no_navmesh,
  no_spawn_point,
  // A capacity is too small.
  actors_full,
  players_full,
  teams_full,
  weapons_full,
  overrides_full,
  projectiles_full,
  // Two parameters would be out of order.
  clashing_keys,
  // A statement or an expression does not make sense as things are.
  absent,
  not_alive,
  division_by_zero,
  out_of_range,
  not_applicable,
  name_taken,
  copies_full,
};

// What `trigger_error` calls each.
inline constexpr auto refusal_names = std::to_array<std::string_view>(
    {"none", "buried", "no_room", "no_navmesh", "no_spawn_point", "actors_full", "players_full",
     "teams_full", "weapons_full", "overrides_full", "projectiles_full", "clashing_keys", "absent",
     "not_alive", "division_by_zero", "out_of_range", "not_applicable", "name_taken",
     "copies_full"});

// Something in the scenario for which a new game has no place.
struct StartFailure {
  enum class Subject { actor, prop, pickup, spawner };

  Subject subject{};
  uint32_t index = 0;  // an actor's slot, or in its kind's list
  Refusal refusal{};
};

}  // namespace fpssim
