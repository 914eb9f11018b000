// The state table. It drives the layout, hashing, saved snapshots and finding a difference.
#pragma once

#include <tuple>

#include "runtime/schema/rows/ai_rows.hpp"
#include "runtime/schema/rows/body_rows.hpp"
#include "runtime/schema/rows/combat_rows.hpp"
#include "runtime/schema/rows/item_rows.hpp"
#include "runtime/schema/rows/logic_rows.hpp"
#include "runtime/schema/rows/match_rows.hpp"
#include "runtime/schema/rows/pilot_rows.hpp"
#include "runtime/schema/rows/recall_rows.hpp"

namespace fpssim {

// Each part has its own owner.
struct Actor : ActorIdentity, ActorCombat, ActorBody {
  static constexpr RowInfo info{"actor", true};

  static constexpr auto fields() {
    return with_part(
        with_part(ActorIdentity::own_fields(), ActorCombat::own_fields(), sizeof(ActorIdentity)),
        ActorBody::fields(), sizeof(ActorIdentity) + sizeof(ActorCombat));
  }
};

// A state has a section for each, in this order. Most projectiles' rows are seldom touched.
using RowTypes =
    std::tuple<Game, Actor, Name, Weapon, Brain, Route, Animation, Team, Effect, Override, Prop,
               Platform, Presence, Pickup, Spawner, Start, Order, Zone, Flag, ObjectSwitch, Round,
               RoundScore, WorldVariable, TeamVariable, ActorVariable, TriggerState, Timer,
               PendingEvent, UserBytes, Breath, Sound, Explored, Sighting, Pilot, PolicyMemory,
               SpareAmmo, PowerUp, PastPose, Projectile>;

inline constexpr size_t section_count = std::tuple_size_v<RowTypes>;

template <class Row, size_t Index = 0>
consteval size_t section_of() {
  if constexpr (std::is_same_v<Row, std::tuple_element_t<Index, RowTypes>>) {
    return Index;
  } else {
    return section_of<Row, Index + 1>();
  }
}

struct SectionTable : RowTable {
  bool per_actor = false;  // its rows follow the actors' slots
  bool hashed = true;
};

// By section.
std::span<const SectionTable> state_table();

}  // namespace fpssim
