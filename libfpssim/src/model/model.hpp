// The compiled scenario. It never changes, and any number of worlds and threads share it.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "io/json.hpp"
#include "model/level.hpp"
#include "model/machine.hpp"
#include "model/objects.hpp"
#include "model/task.hpp"
#include "schema/actor_params.hpp"
#include "schema/capacity.hpp"
#include "schema/messages.hpp"
#include "schema/rules.hpp"
#include "schema/state.hpp"

namespace fpssim {

inline constexpr int32_t own_team = FPS_OWN_TEAM;

// An archetype with every default resolved, or one with an actor's own keys on top.
struct Profile {
  std::string archetype;
  ActorParams params;
  InheritedValues inherited;  // so that a key gives way to a drawn or set one as to a written one
  std::vector<WeaponParams> weapons;
  std::shared_ptr<const Machine> machine;  // null without a brain
  std::vector<WorldPoint> markers;
  int32_t team = 1;
  bool player = false;
  bool animated = true;
  bool customised = false;  // the scenario has a say in it, so it is part of the model's hash
};

// The Input that a script holds from this many finished ticks on.
struct ScriptLine {
  uint32_t from_tick = 0;
  Input input{};
};

// An actor that the scenario lists. Its slot is its index, and its id one more.
struct ListedActor {
  std::string name;
  uint32_t entry = 0;    // in the scenario's list; each has a profile at that index
  uint32_t profile = 0;  // that one, or an equal one, so that a crowd's stays in the cache
  Placement placement;
  std::vector<ScriptLine> script;
};

// What a model is compiled from.
struct Source {
  std::shared_ptr<const Json> document;
  // These two are stored with the model, so that it means the same in every version.
  std::string built_ins;
  std::shared_ptr<const Json> defaults;  // null: those of the tables
  std::string folder;                    // of level files; not stored
};

struct Model {
  Source source;
  std::string name;
  std::string description;
  int32_t tick_rate = 0;
  float dt = 0;
  Rules rules{};
  Capacity given_capacity{};
  Capacity capacity{};
  std::vector<Level> levels;
  std::vector<Profile> profiles;
  std::map<std::string, uint32_t, std::less<>> archetypes;  // to profiles
  std::vector<ListedActor> actors;
  std::map<std::string, uint32_t, std::less<>> slots_by_name;
  std::optional<uint32_t> anchor;         // the first walker with a point: marks the playable part
  std::vector<std::string> state_names;   // MachineState::number - 1
  Objects objects;                        // those on every level
  std::vector<std::string> object_names;  // by id - 1
  TaskSpec task;
  float widest_radius = 0;  // of any profile's body
  float widest_reach = 0;   // sideways, of any customised profile's body
  bool has_script = false;
  StateLayout layout;
  uint64_t hash = 0;
  uint64_t layout_key = 0;  // equal for models whose states mean the same, byte for byte
};

using ModelPtr = std::shared_ptr<const Model>;

// The first actor's, which sets the size of routes and random places that name no actor.
const Profile& first_profile(const Model& model);

// The greatest that `measure` gives for any level's objects.
template <class Measure>
size_t most_on_a_level(const Model& model, Measure measure) {
  size_t most = 0;
  for (const Level& level : model.levels) most = std::max<size_t>(most, measure(*level.objects));
  return most;
}

NavBody nav_body(const ActorParams& params);

}  // namespace fpssim
