// Those who stand on an actor's head. They ride up over it as it moves, and so do not pin it.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// A quick test, whose "yes" means little: whether one of the obstacles is an actor above its head.
bool has_actor_overhead(const SimView& sim, uint32_t slot, const Obstacles& obstacles);

class HeadRiders {
 public:
  // Before the actor moves. It keeps its list in scratch.moved_actors.
  HeadRiders(const Sim& sim, uint32_t slot);

  // As `obstacles_for`, without the riders.
  Obstacles other_obstacles(const Bounds& box) const;
  // After the move. If a rider has no room, it puts all back, the actor too, and returns false.
  bool lift() const;

 private:
  bool rests_on(uint32_t upper, uint32_t lower) const;
  void lift(const MovedActor& rider) const;

  const Sim& sim_;
  BoundedList<MovedActor>& stack_;  // the actor, and then each rider after the one under it
};

}  // namespace fpssim
