// How things that are not meshes look to a sensor's rays.
#pragma once

#include "runtime/sim/space/cover.hpp"

namespace fpssim {

// Those within `range` of the actor's eye, and near the cone. They are kept in scratch.ray_targets.
class RayTargets {
 public:
  RayTargets(const SimView& sim, uint32_t slot, float range, uint32_t mask,
             const RayCone& cone = {});

  std::span<RayTarget> all() const { return sim_.scratch.ray_targets; }
  // Whether a ray from the eye meets the target before `distance`, which then becomes where.
  bool shortens(RayTarget& target, Vec3 direction, float& distance) const;

 private:
  bool is_crowding_actor(const RayTarget& target) const;
  bool meets_hull(const ZoneSpec& zone, const Ray& ray, const SolidHit& hit) const;
  // What is left of a hit on the solid, by the rules for shots.
  std::optional<SolidHit> counted(RayTarget& target, const Ray& ray, const SolidHit& hit) const;

  const SimView& sim_;
  Capsule body_;
  Vec3 eye_;
  uint32_t mask_;
};

}  // namespace fpssim
