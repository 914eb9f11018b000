// Which part of a shape counts, when it is larger than the thing that it stands for.
#pragma once

#include "runtime/sim/space/cover.hpp"

namespace fpssim {

// How a target moved while a ray was flown during this tick.
struct Flight {
  Vec3 target_moved;  // metres
};

// The first point of a ray's `hit` on a shape that no cover parts from the shape's `core`. In
// flight, the ray is as the target saw it.
std::optional<SolidHit> on_own_side(const SimView& sim, const Capsule& core, const Ray& ray,
                                    const SolidHit& hit, uint32_t mask,
                                    const std::optional<Flight>& flight = std::nullopt);

// False if, seen from `eye`, all of the shape is sure to be on its core's side.
bool may_be_cut(const SimView& sim, const Solid& shape, const Capsule& core, Vec3 eye,
                uint32_t mask);

// Whether a hit shape is near enough to reach round the shooter.
bool crowds(const Solid& shape, const Capsule& shooter);

// Whether the ray meets only the hit box of somebody who stands close behind or beside a shooter
// that faces `ahead`.
bool is_spared(const Solid& shape, const Capsule& core, const Ray& ray, const Capsule& shooter,
               Vec3 ahead);

}  // namespace fpssim
