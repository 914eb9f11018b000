#pragma once

#include "runtime/sim/ai/rows.hpp"

namespace fpssim {

// A brain in the middle of its tick.
struct BrainContext {
  const Sim& sim;
  uint32_t slot;
  uint32_t target;  // a slot, or no_slot

  const Actor& actor() const { return sim.actor(slot); }
  Brain& brain() const { return ai::brain(sim, slot); }
  const BrainParams& params() const { return sim.params(slot).brain; }
  Vec3 feet() const { return actor().motion.position; }
  Vec3 target_feet() const { return sim.actor(target).motion.position; }
  bool sees_target() const { return brain().visible != 0; }

  float by_skill(float novice, float expert) const {
    return novice + (expert - novice) * params().skill;
  }
  float seconds_since(uint32_t tick) const {
    return static_cast<float>(int64_t{sim.now()} - tick) * sim.model.dt;
  }
  uint32_t tick_in(float seconds) const { return sim.now() + sim.ticks(seconds); }
  // Draws that stay the same for a while, with nothing to remember. Each actor has its own phase.
  Random chance_for(Stream stream, double seconds) const {
    return sim.random(stream, actor().id, (sim.now() + 7 * actor().id) / sim.ticks(seconds));
  }
};

}  // namespace fpssim
