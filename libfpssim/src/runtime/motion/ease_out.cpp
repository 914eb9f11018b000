#include "runtime/motion/ease_out.hpp"

namespace fpssim {

std::optional<Vec3> ease_out(const Mover& mover, Vec3 feet, float limit) {
  constexpr int max_rounds = 12;
  Contacts& contacts = mover.scratch.at_start;
  Limits& limits = mover.scratch.limits;
  Vec3 position = feet;
  for (int round = 0; round < max_rounds; ++round) {
    mover.find_contacts(position, contacts);
    float depth = 0;
    for (const Contact& contact : contacts) depth = max(depth, -contact.gap(position));
    // Undoing the depth that a sweep allows would shake a body that keeps pushing.
    const float allowed = 2 * mover.slop();
    if (depth <= 1.125F * allowed) return position;

    // Rounding is taken back a little at a time, so that it never shows as a jolt.
    const float spare = depth < 2 * allowed ? allowed : 0;
    limits.clear();
    for (const Contact& contact : contacts) {
      limits.push({contact.normal, -contact.gap(position) - spare});
    }
    const std::optional<Vec3> push = nearest_allowed({}, limits.items());
    if (!push) break;
    // In pieces shorter than the radius, the axis cannot cross a surface unnoticed.
    position += shortened_to(*push, 0.5F * mover.shape.radius);
    if (distance(position, feet) > limit) break;
  }
  return std::nullopt;
}

}  // namespace fpssim
