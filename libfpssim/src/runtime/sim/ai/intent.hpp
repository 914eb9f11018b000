// What a brain wants, and the Input that it presses to get it.
#pragma once

#include "runtime/math/functions.hpp"
#include "runtime/sim/core/sim.hpp"

namespace fpssim {

struct Intent {
  std::optional<Vec3> look;  // a direction; none keeps the view
  Vec3 move;                 // at most of unit length
  bool fire = false;
  bool run = false;
  bool jump = false;
  bool reload = false;
  bool use = false;
  uint16_t weapon_slot = 0;
  float pull_down = 0;   // degrees of recoil to undo at once
  float turn_scale = 1;  // times turn_stiffness
};

// Turns intents into their actors' Inputs, several at a time. Those Inputs begin as zero.
class InputBuilder {
 public:
  explicit InputBuilder(const Sim& sim) : sim_(sim) {}

  void add(uint32_t slot, const Intent& intent);
  // The Inputs are whole only after this.
  void finish();

 private:
  const Sim& sim_;
  size_t count_ = 0;
  Lanes<uint32_t> slots_{};
  Lanes<Vec3> looks_;
  Lanes<Vec3> moves_;
  Lanes<float> shares_{};  // of the angle to its look, that each turns
};

}  // namespace fpssim
