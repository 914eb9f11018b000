// A compiled scenario, as plain data: numbers, spans and pointers into memory that somebody else
// owns. It never changes, and any number of worlds and threads share it. Each name in it is
// followed by a zero byte.
#pragma once

#include "runtime/model/objects.hpp"
#include "runtime/model/profile.hpp"
#include "runtime/model/state_machine.hpp"
#include "runtime/model/task.hpp"
#include "runtime/schema/capacity.hpp"
#include "runtime/schema/messages.hpp"
#include "runtime/schema/state.hpp"

namespace fpssim {

// The Input that a script holds from this many finished ticks on.
struct ScriptLine {
  uint32_t from_tick = 0;
  Input input{};
};

// An actor that the scenario lists. Its slot is its index, and its id one more.
struct ListedActor {
  std::string_view name;
  uint32_t entry = 0;    // in the scenario's list; each has a profile at that index
  uint32_t profile = 0;  // that one, or an equal one, so that a crowd's stays in the cache
  Placement placement;
  std::span<const ScriptLine> script;  // in order of time
};

struct Model {
  int32_t tick_rate = 0;  // ticks a second
  float dt = 0;           // s
  Rules rules{};
  Capacity given_capacity{};  // as the scenario wrote it
  Capacity capacity{};
  std::span<const Level> levels;  // only the first, if they are endless
  bool is_endless = false;
  std::span<const Profile> profiles;
  std::span<const ListedActor> actors;
  uint32_t first_profile = 0;      // sets the size of routes and random places that name no actor
  std::optional<uint32_t> anchor;  // the first walker with a point: marks the playable part
  Objects objects;                 // those on every level
  std::span<const WeaponParams> weapons;  // each different one, in the order of their names
  Logic logic;
  TaskSpec task;
  std::span<const Policy* const> policies;
  std::optional<Looking> looking;  // how players gather sightings, if a sensor needs them
  // The events that a tick can hold. Triggers hear more than `capacity.events` lets it report.
  uint32_t event_room = 0;
  float widest_radius = 0;  // m, of any profile's body
  float widest_reach = 0;   // m sideways, of any customised profile's body or hit box
  bool has_script = false;
  bool scores_kills = true;  // as its game mode says
  StateLayout layout;
};

// So nothing in a model owns memory.
template <class... Part>
inline constexpr bool are_plain_data = (std::is_trivially_copyable_v<Part> && ...);
static_assert(are_plain_data<Model, Level, Geometry, Hull, Navmesh, ConnectedComponent, Profile,
                             StateMachine, MachineState, Transition, ListedActor, SensorSpec,
                             NamedCommand, Policy, Expression, ScriptedEdit>);

// Where a level's entry is, in a list that has one for each of `levels`.
inline uint32_t level_index(const Model& model, uint32_t level) {
  return model.is_endless ? 0 : level;
}
inline uint32_t level_count(const Model& model) {
  return model.is_endless ? INT32_MAX : static_cast<uint32_t>(model.levels.size());
}
// The most triangles or polygons of an endless level, from those of the first.
constexpr size_t endless_room(size_t count) { return 4 * count + 1024; }

// The model's weapons that go by this name.
inline std::span<const WeaponParams> weapons_named(const Model& model, uint32_t name) {
  return {std::ranges::lower_bound(model.weapons, name, {}, &WeaponParams::name),
          std::ranges::upper_bound(model.weapons, name, {}, &WeaponParams::name)};
}

// The greatest that `measure` gives for any level's objects.
template <class Measure>
size_t most_on_a_level(const Model& model, Measure measure) {
  size_t most = 0;
  for (const Level& level : model.levels) most = std::max<size_t>(most, measure(*level.objects));
  return most;
}

// A capacity that the scenario wrote is the author's choice, and so is never too small.
inline bool has_room_for_projectiles(const Model& model, int64_t count) {
  return model.given_capacity.projectiles >= 0 ||
         std::min<int64_t>(count, max_projectiles) <= model.capacity.projectiles;
}

}  // namespace fpssim
