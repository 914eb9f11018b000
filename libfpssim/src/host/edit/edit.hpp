// Every change to a world but a tick is one of these commands, so that a recorder can write it
// down.
#pragma once

#include <string>

#include "runtime/sim/core/sim.hpp"
#include "runtime/sim/match/game.hpp"

namespace fpssim {

// The numbers are stored in replays.
enum class EditKind : uint32_t {
  spawn = 1,
  teleport = 2,
  damage = 3,
  remove = 4,
  set = 5,
  set_brain_state = 6,
  reseed = 7,
  reset = 8,
  load_state = 9,
  statement = 10,
  user_bytes = 11,
};

struct Edit {
  EditKind kind{};
  uint32_t actor = 0;
  uint32_t other = 0;
  float amount = 0;
  int32_t team = 0;
  int32_t level = 0;
  uint64_t seed = 0;  // for user bytes, their offset
  Placement placement;
  std::string name;   // of a new actor, a parameter or a brain state
  std::string value;  // an archetype, a parameter's JSON, a saved state, a statement or bytes
  const Randomization* randomization =
      nullptr;                   // for a reset, in place of the scenario's; not stored
  bool checks_capacity = false;  // for a `set`; not stored, so that a replay's is never refused
};

// Whether the world's ticks do not simply run on after it.
inline bool is_jump(const Edit& edit) {
  return edit.kind == EditKind::reset || edit.kind == EditKind::load_state;
}

// The reset that follows when no seed or level is given.
inline Edit next_episode(const SimView& sim, const TaskSpec& task) {
  return {.kind = EditKind::reset,
          .level = FPS_ANY_LEVEL,
          .seed = next_seed(sim.game().seed),
          .randomization = &task.randomization};
}

// Any kind but load_state. It checks the edit and calls the owner's verb. It either refuses and
// changes nothing, or returns the id of the actor concerned.
uint32_t apply_edit(const Sim& sim, const Edit& edit);

}  // namespace fpssim
