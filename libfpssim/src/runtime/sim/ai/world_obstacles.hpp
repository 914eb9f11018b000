// What is in a traveller's way now. All of it follows from the state.
#pragma once

#include "runtime/sim/ai/traveller.hpp"
#include "runtime/sim/space/obstacles.hpp"

namespace fpssim {

class WorldObstacles final : public ObstacleSource {
 public:
  // An actor who stands at `start` is taken for the traveller, and one at `goal` is being walked
  // to.
  WorldObstacles(const SimView& sim, const Traveller& traveller, Vec3 start, Vec3 goal,
                 WithActors actors)
      : sim_(sim), traveller_(traveller), start_(start), goal_(goal), actors_(actors) {}

  bool has_obstacles() const override;
  void list_obstacles(Vec3 from, Vec3 to, BoundedList<RouteObstacle>& list) const override;
  bool can_take(const Link& link) const override;
  const TriangleMesh& level() const override { return sim_.geometry().mesh; }

 private:
  struct Listing;

  std::optional<Harm> unbaked_harm(const ZoneSpec& zone) const;

  const SimView& sim_;
  Traveller traveller_;
  Vec3 start_;
  Vec3 goal_;
  WithActors actors_;
};

}  // namespace fpssim
