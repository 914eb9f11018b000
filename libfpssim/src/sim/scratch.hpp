// One thread's working memory. It is sized once, and nothing in it outlives a call.
#pragma once

#include <vector>

#include "model/model.hpp"
#include "motion/mover.hpp"
#include "navigation/route_finder.hpp"
#include "sim/actor_grid.hpp"

namespace fpssim {

// Where an actor was going when the last tick ended. It has no direction if it follows no route.
struct Errand {
  Vec3 direction;
  float remaining = 0;  // metres
};

// What one actor does on this tick.
struct Turn {
  Input input{};
  Errand errand;
  Vec3 moved;
  float free_space = 0;  // when the tick began, no other body was nearer than this
  bool given = false;    // by the caller
  bool fired = false;
  bool reached_goal = false;
};

struct Candidate {
  float distance_squared;
  uint32_t id;
  uint32_t slot;
};

struct PropContact {
  Vec3 normal;
  float gap;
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
struct Sight {
  Solid solid;
  float radius;  // of a sphere round it
  SeenClass seen;
  std::optional<Capsule> core;     // what the solid stands for, if it is larger than that
  const ZoneSpec* hull = nullptr;  // likewise
  std::optional<bool> is_whole;    // all of the solid counts; found when a ray first meets it
};

// One agent's account of one step.
struct Tally {
  uint32_t slot = 0;
  RewardTerms amounts{};
  float route_before = 0;  // m to the goal as the step began
  double most_damage_taken = 0;  // what `damage_taken` becomes if it loses all its health
  int32_t outcome = 0;     // 1 or -1, once its team has won or lost
};

class Sim;

struct Scratch {
  explicit Scratch(const Model& model);

  MotionScratch motion;
  RouteFinder routes;
  ActorGrid grid;
  ActorGrid minority_grid;
  std::vector<Turn> turns;         // by slot
  std::vector<uint32_t> living;    // slots, in id order
  std::vector<uint32_t> minority;  // of those, the ones outside the commonest team
  int32_t majority_team = 0;
  float longest_move = 0;  // of any actor, prop or platform on this tick, in metres
  float widest_move = 0;   // along x or y, of the actors that have moved on this tick
  std::vector<uint32_t> near;
  std::vector<Candidate> candidates;
  std::vector<MovingSolid> solids;
  std::vector<MovingMesh> meshes;
  Buffer<uint32_t> triangle_ids;
  PropContacts prop_contacts;
  std::vector<Vec3> prop_pushes;  // the velocity that actors gave each prop on this tick
  std::vector<Vec3> prop_starts;  // where each was when the tick began
  std::vector<MovedProp> moved_props;
  std::vector<MovedActor> moved_actors;
  Buffer<ActorParams> overridden;  // by slot
  float widest_overridden = 0;     // of their radii
  std::vector<Event> events;
  // One that did not fit, while its fields are filled in, and who is to hear of each such.
  std::optional<Event> unlisted_event;
  void (*on_unlisted_event)(const Sim& sim, const Event& event) = nullptr;
  std::vector<Sight> sights;
  std::vector<Tally> tallies;
  std::vector<std::byte> spare_state;  // to undo a reset that fails
};

}  // namespace fpssim
