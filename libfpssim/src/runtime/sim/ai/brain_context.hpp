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
};

}  // namespace fpssim
