// Lag compensation: where the actors were on the last `capacity.lag` ticks.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// As a tick begins.
void remember_poses(const Sim& sim);

// While it lives, everybody but the shooter stands where it was `lag` ticks before this one, or
// where its present life began.
class RewoundPoses {
 public:
  RewoundPoses(const Sim& sim, uint32_t shooter, float lag);
  RewoundPoses(const RewoundPoses&) = delete;
  RewoundPoses& operator=(const RewoundPoses&) = delete;
  ~RewoundPoses();

 private:
  const Sim& sim_;
};

}  // namespace fpssim
