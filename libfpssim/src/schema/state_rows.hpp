// The rows that a world's state is made of. They hold no pointer and no padding, a row that is not
// in use is all zero, and times are the tick at which something happens.
#pragma once

#include <array>

#include "schema/limits.hpp"
#include "schema/motion_state.hpp"

namespace fpssim {

enum class Section : uint32_t {
  game,
  actor,
  name,
  weapon,
  brain,
  route,
  animation,
  team,
  effect,
  override,
  prop,
  platform,
  presence,
  pickup,
  spawner,
  start,
  projectile,  // last, since most of it is seldom touched
  count
};

struct Game {
  static constexpr Section section = Section::game;
  uint64_t seed;
  uint32_t tick;
  uint32_t level;
  uint32_t placements;  // numbers the random streams of edits
  uint32_t last_id;
  uint32_t status;
  uint32_t end_reason;
  int32_t winner;
  int32_t home_team;  // whose view the status takes
  uint8_t has_winner;
  uint8_t has_players;
  uint8_t has_rival_teams;
  uint8_t has_rival_players;
  uint32_t team_count;
  uint32_t projectile_count;
  uint32_t effect_count;  // like the effects themselves, not hashed
  uint32_t override_count;
  uint32_t spare;
};

enum class Life : uint8_t { empty, alive, dead, removed };
enum class PositionKind : uint8_t { given, random, spawn };

struct Actor {
  static constexpr Section section = Section::actor;
  Motion motion;
  float yaw;
  float pitch;
  float health;
  uint32_t id;
  uint32_t archetype;  // of a spawned actor: the key of its name
  uint32_t spawner;    // that made it, counted from 1
  uint32_t profile;
  int32_t team;
  uint32_t seat;  // a player's column of the inputs, counted from 1
  int32_t score;
  uint32_t vulnerable_at;
  uint32_t respawn_at;
  uint32_t attacker;  // the last to hurt it
  int32_t attacker_team;
  float unreported_damage;  // from edits, for the next tick's events
  Vec3 home;
  float home_yaw;
  Life life;
  PositionKind home_kind;
  uint8_t jump_held;
  uint8_t fire_held;
  uint8_t weapon;  // the one in hand, counted from 0
  uint8_t hurt;    // since its brain last looked
  uint8_t unreported_spawn;
  uint8_t has_overrides;

  constexpr bool alive() const { return life == Life::alive; }
  constexpr bool is_left() const { return alive() || respawn_at != 0; }
};

// What every life begins with, besides the actor's `home`.
struct Start {
  static constexpr Section section = Section::start;
  Vec3 velocity;       // m/s
  float pitch;         // degrees
  uint32_t keeps_yaw;  // `home_yaw` was given, and beats a spawn point's or a random one
};

// Only spawned actors have one; the model names the rest.
struct Name {
  static constexpr Section section = Section::name;
  std::array<char, max_name_bytes + 1> text;
};

struct Weapon {
  static constexpr Section section = Section::weapon;
  uint32_t carried;  // 1: the archetype's own; from 2: a pickup's
  uint32_t ready_at;
  uint32_t reloaded_at;
  int32_t charge;
  uint32_t muzzle;
  int32_t ammo;  // magazine included
  int32_t magazine;
};

struct Brain {
  static constexpr Section section = Section::brain;
  uint32_t state;  // the key of its name
  uint32_t unreported_previous;
  uint32_t entered_at;
  uint32_t target;
  uint32_t seen_at;
  Vec3 last_seen;
  Vec3 goal;  // of wandering and fleeing
  uint32_t marker;
  uint32_t click_at;
  uint8_t visible;
  uint8_t has_seen;
  uint8_t has_goal;
  uint8_t arrived;
  uint8_t backward;
  uint8_t begun;  // it has acted in this state
  uint8_t has_left_start;
  uint8_t spare;
};

struct Route {
  static constexpr Section section = Section::route;
  static constexpr uint32_t window = 8;
  std::array<Vec3, window> corners;
  Vec3 goal;
  Vec3 checkpoint;  // where it last made progress
  uint32_t checkpoint_at;
  uint32_t replan_at;
  uint32_t yield_until;
  uint32_t side_until;
  uint8_t passes_left;  // the side on which it goes round obstacles, until then
  uint8_t queued;
  uint16_t link;  // the number of the one that starts at the last corner, or that it is on
  uint32_t link_stage_at;
  uint16_t missed_link;
  uint8_t link_stage;  // a LinkStage
  uint8_t spare;
  uint8_t count;
  uint8_t next;
  uint8_t truncated;
  uint8_t setbacks;  // how often it has been stuck of late
};

struct Animation {
  static constexpr Section section = Section::animation;
  std::array<float, 6> weights;  // as published
  std::array<float, 2> frames;   // as published: move, shoot
  std::array<float, 4> directions;
  float walk;
  float shoot;
  float move_frame;
  float shoot_frame;
};

struct Team {
  static constexpr Section section = Section::team;
  int32_t number;
  int32_t score;
};

// What one attack does, copied from the weapon so that it outlives its shooter.
struct Attack {
  uint32_t attacker;
  int32_t team;
  float damage;
  float knockback;
  float impulse;
  float splash_radius;
  uint32_t mask;
};

struct Projectile {
  static constexpr Section section = Section::projectile;
  Vec3 position;
  Vec3 velocity;
  float gravity;
  uint32_t ends_at;
  Attack attack;
};

struct Effect {
  static constexpr Section section = Section::effect;
  Vec3 position;
  Vec3 normal;
  uint32_t kind;
  uint32_t actor;
  uint32_t ends_at;
};

struct Override {
  static constexpr Section section = Section::override;
  uint32_t slot;
  uint32_t key;     // of a Setting
  uint32_t weapon;  // counted from 1; 0 for the actor's own parameters
  std::array<uint32_t, 3> value;
};

struct Prop {
  static constexpr Section section = Section::prop;
  Vec3 position;
  Vec3 velocity;       // relative to what it lies on
  Vec3 ground_normal;  // zero in the air
  uint32_t ground;     // the prop or platform that it lies on
  float health;
  uint32_t still_ticks;
  uint32_t exists;
};

struct Platform {
  static constexpr Section section = Section::platform;
  Vec3 offset;
  Vec3 velocity;
  uint32_t waypoint;  // that it is at, or moving to
  uint32_t leaves_at;
  uint16_t moving;
  uint16_t backward;
};

// Which of 32 zones an actor is in.
struct Presence {
  static constexpr Section section = Section::presence;
  uint32_t zones;
  uint32_t hurt_at;  // in an actor's first row
};

struct Pickup {
  static constexpr Section section = Section::pickup;
  Vec3 position;
  uint32_t back_at;
  uint32_t available;
};

struct Spawner {
  static constexpr Section section = Section::spawner;
  uint32_t waves;
  uint32_t spawned;
  uint32_t due;      // of the present wave
  uint32_t wave_at;  // zero while it waits for losses
  uint32_t waiting;  // for a free slot, which it has reported
};

}  // namespace fpssim
