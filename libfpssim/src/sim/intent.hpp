// What a brain wants, and the Input that it presses to get it.
#pragma once

#include "math/functions.hpp"
#include "sim/sim.hpp"

namespace fpssim {

struct Intent {
  std::optional<Vec3> look;  // a direction; none keeps the view
  Vec3 move;                 // at most of unit length
  bool fire = false;
  bool run = false;
  bool jump = false;
  bool reload = false;
  uint16_t weapon_slot = 0;
  float turn_scale = 1;  // times turn_stiffness
};

// A brain in the middle of its tick.
struct Mind {
  const Sim& sim;
  uint32_t slot;
  uint32_t target;  // a slot, or no_slot

  Actor& actor() const { return sim.actor(slot); }
  Brain& brain() const { return sim.brain(slot); }
  const BrainParams& params() const { return sim.params(slot).brain; }
  Vec3 feet() const { return actor().motion.position; }
  Vec3 target_feet() const { return sim.actor(target).motion.position; }
  bool sees_target() const { return brain().visible != 0; }
};

// Turns intents into their actors' Inputs, several at a time. Those Inputs begin as zero.
class Presser {
 public:
  explicit Presser(const Sim& sim) : sim_(sim) {}

  void add(uint32_t slot, const Intent& intent);
  // The Inputs are whole only after this.
  void finish();

 private:
  const Sim& sim_;
  size_t count_ = 0;
  Several<uint32_t> slots_{};
  Several<Vec3> looks_;
  Several<Vec3> moves_;
  Several<float> shares_{};  // of the angle to its look, that each turns
};

}  // namespace fpssim
