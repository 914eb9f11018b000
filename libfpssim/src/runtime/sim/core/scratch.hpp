// One thread's working memory. It is sized once, and wiping it between ticks changes no result.
#pragma once

#include "runtime/model/model.hpp"
#include "runtime/motion/mover.hpp"
#include "runtime/navigation/route_finder.hpp"
#include "runtime/navigation/route_planner.hpp"
#include "runtime/sim/core/actor_grid.hpp"
#include "runtime/sim/core/box_grid.hpp"
#include "runtime/sim/core/input_mean.hpp"
#include "runtime/sim/core/override_index.hpp"

namespace fpssim {

// Where an actor was going when the last tick ended. It has no direction if it follows no route.
struct RouteProgress {
  Vec3 direction;       // horizontal, of unit length
  float remaining = 0;  // metres
  uint32_t leader = 0;  // the slot of the one whose right of way it has, which may be its own
  uint8_t place = 0;    // in the chain of those who make way for that one
};

// An Input from the caller.
struct ActorInput {
  uint32_t slot;
  Input input;
};

// What one actor does on this tick.
struct ActorTick {
  RouteProgress progress;
  Vec3 moved;               // m, so far
  float free_space = 0;     // m: when the tick began, no other body was nearer than this
  float landing_speed = 0;  // m/s
  bool fired = false;
  bool died = false;
  bool reached_goal = false;
  bool captured_flag = false;
};

// Something to be tried in order of distance, and then of id.
struct Candidate {
  float distance_squared;  // m²
  uint32_t id;
  uint32_t slot;
};

// One of a zone's list of actors.
struct Occupant {
  uint32_t slot;
  uint32_t next;  // counted from 1; 0 ends the list
};

// How far the search for room round one point had got, for the last body like this one.
struct SpiralProgress {
  const ActorParams* params = nullptr;
  Vec3 centre;
  Vec3 velocity;
  int next = 0;
};

// The navmesh that suits an archetype best.
struct NavmeshChoice {
  const ActorParams* params = nullptr;
  const Navmesh* navmesh = nullptr;
};

struct Noise {
  uint32_t maker;  // an id
  int32_t team;
  Vec3 position;
  float range;  // m
  NoiseKind kind;
};

struct PropContact {
  Vec3 normal;
  float gap;  // m; negative if they overlap
  Owner owner;
};
using PropContacts = FixedList<PropContact, 128>;

// How they were before a prop or a platform moved them.
struct MovedProp {
  uint32_t index;
  Prop before;
};
struct MovedActor {
  uint32_t slot;
  Motion before;
};

// Something that a sensor's rays may meet, other than a mesh.
struct RayTarget {
  Solid solid;
  float radius;  // m, of a sphere round it
  SeenClass seen;
  std::optional<Capsule> core;     // what the solid stands for, if it is larger than that
  const ZoneSpec* hull = nullptr;  // likewise
  std::optional<bool> is_whole;    // all of the solid counts; found when a ray first meets it
};

// One agent's account of one step.
struct RewardTally {
  // How an agent stands to an event: as its `actor`, as its `other`, or to the team of its `actor`.
  enum class EventRole { own, caused, ally, enemy };

  uint32_t slot = 0;
  RewardTerms amounts{};
  float route_before = 0;        // m to the goal as the step began
  double most_damage_taken = 0;  // what `damage_taken` becomes if it loses all its health
  int32_t outcome = 0;           // 1 or -1, once its team has won or lost
  bool notes_events = false;
  std::array<uint32_t, 4> happened{};  // for each EventRole, a bit for each kind of event
};

struct Scratch {
  Scratch(const Model& model, Arena& arena);

  LevelSource* endless_levels = nullptr;

  // Caches of the state that it was last loaded with.
  const Level* level;
  Rules rules;
  float widest_overridden = 0;        // m, of their radii
  bool has_shared_draws = false;      // overrides that are no one actor's
  std::span<ActorParams> overridden;  // by slot
  OverrideIndex override_index;
  NavmeshChoice last_navmesh;
  ActorGrid grid;
  BoxGrid prop_grid;
  BoxGrid platform_grid;
  BoxGrid zone_grid;
  BoxGrid pickup_grid;
  BoundedList<Occupant> occupants;
  std::span<uint32_t> first_occupants;       // by zone, counted from 1
  std::optional<bool> are_occupants_listed;  // nothing: not tried since they changed

  // Guesses, which are checked before each use.
  std::span<uint32_t> slots_by_id;
  std::span<uint32_t> slots_by_seat;
  std::span<uint32_t> blockers;  // by a hash of two places: the triangle that last lay between them

  // What a tick's systems tell each other.
  std::span<const uint32_t> living;  // as in the tick's output
  std::span<ActorTick> actor_ticks;  // by slot
  BoundedList<uint32_t> minority;    // of the living, those outside the commonest team
  ActorGrid minority_grid;
  BoundedList<uint32_t> spotters;  // of the living, those who saw an enemy when the tick began
  int32_t majority_team = 0;       // the commonest
  float keenest_hearing = 0;       // of the living
  BoundedList<Noise> noises;       // made on this tick, if anybody is listening
  float longest_move = 0;          // m, of any actor, prop or platform on this tick
  float widest_move = 0;           // m along x or y, of the actors that have moved on this tick
  std::span<Vec3> prop_pushes;     // m/s that actors gave each prop on this tick
  std::span<Vec3> prop_starts;     // m: where each was when the tick began
  std::span<uint32_t> spawned_in_play;         // by spawner
  std::span<SpiralProgress> spirals;           // by a hash of the centre
  std::optional<int32_t> team_without_spawns;  // the crowd has taken all its spawn points
  bool is_placing_crowd = false;

  // Room for one query or move, which the next overwrites.
  MotionScratch motion;
  RouteFinder& routes;  // in the arena, so that the planner still finds it after a move
  RoutePlanner planner;
  BoundedList<uint32_t> near;
  BoundedList<Candidate> candidates;
  BoundedList<MovingSolid> solids;
  BoundedList<MovingMesh> meshes;
  BoundedList<Medium> media;
  std::span<uint32_t> triangle_ids;
  PropContacts prop_contacts;
  BoundedList<MovedProp> moved_props;
  BoundedList<MovedActor> moved_actors;
  BoundedList<RayTarget> ray_targets;
  std::span<float> network_values;

  // For one step of a task.
  BoundedList<ActorInput> agent_inputs;
  BoundedList<RewardTally> tallies;  // the agents', and then any other players' that they share in
  std::span<InputMean> input_means;
  std::span<std::byte> spare_state;  // to undo a trial, or a reset that fails
};

}  // namespace fpssim
