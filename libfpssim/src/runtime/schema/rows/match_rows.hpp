// The rows that sim/match owns.
#pragma once

#include "fpssim/fpssim.h"
#include "runtime/schema/field_list.hpp"
#include "runtime/schema/limits.hpp"
#include "runtime/schema/rows/row.hpp"

// clang-format off
namespace fpssim {

struct Game {
  static constexpr RowInfo info{"game"};
  FPSSIM_FIELDS(Game,
      (uint32_t, tick),                   // how many have begun
      (uint32_t, level),                  // an index
      (uint64_t, seed),                   // of every random stream
      (uint32_t, placements),             // numbers the random streams of edits
      (uint32_t, last_id),                // that an actor was given
      (uint32_t, status),                 // an fps_game_status
      (uint32_t, end_reason),             // an fps_end_reason
      (int32_t, winner),                  // a team, if `has_winner`
      (int32_t, home_team),               // whose view the status takes
      (uint8_t, has_winner),              // 0 or 1, like the next three
      (uint8_t, has_players),             // a player has joined
      (uint8_t, has_rival_teams),         // a second team has joined
      (uint8_t, has_rival_players),       // players of two teams have
      (uint32_t, team_count),             // Team rows in use
      (uint32_t, projectile_count),       // Projectile rows in use; combat writes it
      (uint32_t, effect_count, derived),  // Effect rows in use; combat writes it
      (uint32_t, override_count),         // Override rows in use
      (uint32_t, ordered_end),            // after the edit `end`: 1 for a draw, 2 for `winner`
      (uint32_t, last_projectile),        // the id that one was last given; combat writes it
      (Padding<4>, game_padding, derived))
};

enum class Life : uint8_t { empty, alive, dead, removed };
enum class PositionKind : uint8_t { given, random, spawn };

// Who an actor is, and where it is in its round of lives.
struct ActorIdentity {
  FPSSIM_FIELDS(ActorIdentity,
      (uint32_t, id),                     // from 1, and never used again
      (Life, life),                       // `empty` in a slot that was never used
      (PositionKind, home_kind),          // how the place of each life is chosen
      (uint8_t, unreported_spawn),        // by an edit, for the next tick's events
      (uint8_t, has_overrides, derived),  // some Override row is its own
      (uint32_t, archetype),              // of a spawned actor: the key of its name
      (uint32_t, spawner),                // that made it, counted from 1
      (uint32_t, profile, derived),       // an index
      (int32_t, team),                    // minus its id, for a team of one
      (uint32_t, seat),                   // a player's column of the inputs, counted from 1
      (int32_t, score),                   // points
      (uint32_t, respawn_at),             // 0 unless it is waiting to
      (Vec3, home),                       // m: where this life began
      (float, home_yaw))                  // degrees

  constexpr bool alive() const { return life == Life::alive; }
  // Alive, or waiting to respawn.
  constexpr bool is_in_play() const { return alive() || respawn_at != 0; }
};

// What every life begins with, besides the actor's `home`.
struct Start {
  static constexpr RowInfo info{"start", true};
  FPSSIM_FIELDS(Start,
      (Vec3, velocity),       // m/s
      (float, pitch),         // degrees
      (uint32_t, keeps_yaw))  // `home_yaw` was given, and beats a spawn point's or a random one
};

// Only spawned actors have one; the model names the rest.
struct Name {
  using Text = std::array<char, max_name_bytes + 1>;
  static constexpr RowInfo info{"name"};
  FPSSIM_FIELDS(Name, (Text, text))  // UTF-8, padded with zeros
};

struct Team {
  static constexpr RowInfo info{"team"};
  FPSSIM_FIELDS(Team,
      (int32_t, number),  // from 0
      (int32_t, score))   // points
};

// Only a game with `rules.rounds` has one.
struct Round {
  static constexpr RowInfo info{"round"};
  FPSSIM_FIELDS(Round,
      (uint32_t, finished),  // rounds so far
      (uint32_t, draws),     // of those, the latest that were drawn in a row
      (uint32_t, began_at))  // the last tick before this round
};

// Likewise: one for each row of Team, and then one for each slot, for teams of one.
struct RoundScore {
  static constexpr RowInfo info{"round_score"};
  FPSSIM_FIELDS(RoundScore,
      (uint32_t, won),          // rounds
      (int32_t, score_before))  // points, as this round began
};

enum class ObjectStatus : uint32_t { enabled, disabled, removed };

// One for each object on the level.
struct ObjectSwitch {
  static constexpr RowInfo info{"object"};
  FPSSIM_FIELDS(ObjectSwitch, (ObjectStatus, status))  // a copy that is not out is `removed`
};

// One parameter of one actor that was drawn or set.
// One that is drawn for all of an archetype or of a weapon has that name's label for its slot.
struct Override {
  static constexpr uint32_t rules_slot = 0x8000'0000;  // below every label
  static constexpr uint32_t named_weapon = UINT32_MAX;  // in `weapon`: the label is a weapon's
  using Value = std::array<uint32_t, 3>;
  static constexpr RowInfo info{"override"};
  FPSSIM_FIELDS(Override,
      (uint32_t, slot),    // the actor's
      (uint32_t, key),     // of a Setting
      (uint32_t, weapon),  // counted from 1; 0 for the actor's own parameters
      (Value, value))      // the parameter's bytes

  bool is_an_actors() const { return slot < rules_slot; }
};

struct Spawner {
  static constexpr RowInfo info{"spawner"};
  FPSSIM_FIELDS(Spawner,
      (uint32_t, waves),    // begun so far
      (uint32_t, spawned),  // actors so far
      (uint32_t, due),      // actors of the present wave that are still to come
      (uint32_t, wave_at),  // zero while it waits for losses
      (uint32_t, waiting))  // for a free slot, which it has reported
};

inline bool is_playing(const Game& game) { return game.status == FPS_PLAYING; }

}  // namespace fpssim
// clang-format on
