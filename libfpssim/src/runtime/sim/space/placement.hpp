// Finding room for a body: where it was asked for, at random, or at a spawn point.
#pragma once

#include "runtime/sim/core/refusal.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// A body always makes way for actors and props. What else is in its way depends on who asks.
enum class PlacementTime {
  start,  // the level and its platforms, as the scenario has them, are grounds for refusal
  edit,   // only the level is
  tick,   // nobody would hear of a refusal, so it takes the nearest place that there is
};

struct PlaceRequest {
  const ActorParams& params;
  uint32_t slot;  // its own body is not in its way
  int32_t team;
  PositionKind kind;
  Vec3 position;
  Vec3 velocity;
  bool crouched = false;
  PlacementTime time = PlacementTime::tick;
};

struct Place {
  Refusal refusal = Refusal::none;
  Motion motion;
  std::optional<float> yaw;  // that the place suggests
};

// Changes nothing in the state.
Place find_place(const SimView& sim, const PlaceRequest& request, Random random);

// A random place that the first actor can get to, and a free one if there is any.
Place find_pickup_place(const SimView& sim, Random random);

// Whether the point is inside a solid piece of the level or of a platform.
bool is_buried(const SimView& sim, Vec3 point, uint32_t mask);

// While it lives, bodies are only added and nothing moves. So each that goes beside a point can
// take up the search where the last left off.
class CrowdPlacement {
 public:
  explicit CrowdPlacement(const SimView& sim);
  CrowdPlacement(const CrowdPlacement&) = delete;
  CrowdPlacement& operator=(const CrowdPlacement&) = delete;
  ~CrowdPlacement() { scratch_.is_placing_crowd = false; }

 private:
  Scratch& scratch_;
};

}  // namespace fpssim
