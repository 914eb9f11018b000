// Finds the way round bodies that will not move aside.
#pragma once

#include "runtime/sim/ai/leg.hpp"

namespace fpssim {

class ObstacleAvoidance {
 public:
  static constexpr size_t most_obstacles = 24;

  ObstacleAvoidance(const Sim& sim, uint32_t slot, const Leg& leg)
      : sim_(sim), slot_(slot), leg_(leg) {}

  // How far ahead the walker minds other bodies. Once it is going round it looks farther, or it
  // would turn back into the gap that it has just left.
  static float look_ahead(const SimView& sim, uint32_t slot) {
    return sim.now() < sim.route(slot).side_until ? 1.5F : 0.8F;
  }

  void add_actor(uint32_t other);
  void add_props(const Bounds& box);

  // The nearest free direction on the side that the route has settled on. Nothing if the leg
  // itself is free, or no direction is.
  std::optional<Vec3> find() const;

 private:
  // Where the walker's axis must not go, seen from above with its feet as the origin: a box grown
  // by a radius.
  struct Footprint {
    Vec3 centre;
    Vec3 half;
    SinCos yaw;
    float radius;

    bool blocks(Vec3 direction, float reach) const;
  };

  // A free direction, and the last obstacle that was turned past to reach it.
  struct Opening {
    Vec3 direction;
    float angle;
    const Footprint* edge;
  };

  void add(const Solid& solid);
  const Footprint* obstacle_toward(Vec3 direction, float reach) const;
  std::optional<Opening> opening_on(float side, const Footprint* first) const;
  float cost_of(const std::optional<Opening>& opening, float side) const;

  const Sim& sim_;
  uint32_t slot_;
  const Leg& leg_;
  bool is_under_way_ = sim_.now() < sim_.route(slot_).side_until;
  float look_ahead_ = look_ahead(sim_, slot_);
  FixedList<Footprint, most_obstacles> obstacles_;
};

}  // namespace fpssim
