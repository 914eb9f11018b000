#include "sim/inputs.hpp"

#include <algorithm>

#include "sim/brains.hpp"
#include "sim/perception.hpp"
#include "sim/steering.hpp"

namespace fpssim {
namespace {

const Input* scripted_input(const Sim& sim, uint32_t slot) {
  if (!sim.model.has_script || slot >= sim.model.actors.size()) return nullptr;
  const std::vector<ScriptLine>& script = sim.model.actors[slot].script;
  const auto later =
      std::partition_point(script.begin(), script.end(),
                           [&](const ScriptLine& line) { return line.from_tick < sim.now(); });
  return later == script.begin() ? nullptr : &std::prev(later)->input;
}

}  // namespace

void choose_inputs(const Sim& sim, std::span<const Drive> drives) {
  std::vector<Turn>& turns = sim.scratch.turns;
  std::fill(turns.begin(), turns.end(), Turn{});
  for (const Drive& drive : drives) {
    if (sim.actor(drive.slot).alive()) turns[drive.slot] = {.input = drive.input, .given = true};
  }
  sim.measure_free_space();
  if (!sim.state.rows<Brain>().empty()) {
    find_minority(sim);
    note_errands(sim);
  }
  Presser presser(sim);
  for (const uint32_t slot : sim.scratch.living) {
    Turn& turn = turns[slot];
    const Input* script = turn.given ? nullptr : scripted_input(sim, slot);
    if (script != nullptr) turn.input = *script;
    // A brain that is overruled still perceives and changes state.
    if (sim.profile(slot).machine) {
      const bool acts = !turn.given && script == nullptr;
      const Intent intent = think(sim, slot, acts);
      if (acts) presser.add(slot, intent);
    }
    Actor& actor = sim.actor(slot);
    actor.hurt = 0;
    if (turn.input.fresh != 0) actor.jump_held = actor.fire_held = 0;
  }
  presser.finish();
}

}  // namespace fpssim
