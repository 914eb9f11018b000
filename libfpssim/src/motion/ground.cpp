#include "motion/ground.hpp"

namespace fpssim {
namespace {

// A contact whose normal rises less than this is beside the body, not under it.
constexpr float least_bearing_z = 0.005F;
// The down pass slips along faces steeper than this, since real walls are seldom quite upright.
constexpr float wall_z = 0.2F;

bool within_reach(const Mover& mover, const Contact& contact, const Underfoot& underfoot,
                  const Reach& reach) {
  const MovementParams& movement = mover.params.movement;
  if (reach.stepping_from == nullptr) {
    return contact.normal.z >= mover.params.slopes.stand ||
           contact.point.z <= reach.peak + movement.min_step_height;
  }
  const float height = reach.stepping_from->height_of(contact.point) - 2 * mover.slop();
  if (height <= movement.min_step_height) return true;
  return height <= step_limit(movement) && underfoot.face_normal.z >= mover.params.slopes.step;
}

// The direction in which gravity takes a body that the contacts hold without friction.
template <class Holds>
Vec3 way_down(const Mover& mover, Vec3 feet, const Contacts& contacts, Holds holds) {
  Limits& limits = mover.scratch.limits;
  limits.clear();
  for (const Contact& contact : contacts) {
    if (mover.presses(contact, feet) && holds(contact)) limits.push({contact.normal, 0});
  }
  return nearest_allowed(-unit_z, limits.items()).value_or(Vec3{});
}

// Steep faces together can bear a body: it stands or slides as on a plane along their crease.
std::optional<Ground> find_steep_ground(const Mover& mover, Vec3 feet, const Contacts& contacts) {
  const Contact* lowest = nullptr;
  for (const Contact& contact : contacts) {
    if (!mover.presses(contact, feet) || contact.normal.z <= 0) continue;
    if (lowest == nullptr || contact.normal.z > lowest->normal.z) lowest = &contact;
  }
  if (lowest == nullptr) return std::nullopt;
  const Vec3 slip = way_down(mover, feet, contacts, [](const Contact&) { return true; });
  const Vec3 normal = normalized(slip + unit_z);
  if (length_squared(slip) > 0.9999F || normal.z < mover.params.slopes.slide) return std::nullopt;
  return Ground{normal,
                feet,
                feet.z,
                feet.z,
                mover.around().owner(*lowest),
                normal.z >= mover.params.slopes.stand};
}

}  // namespace

std::optional<Ground> support(const Mover& mover, const Contact& contact, const Reach& reach) {
  const float stand = mover.params.slopes.stand;
  if (contact.normal.z < (contact.on_face ? stand : least_bearing_z)) return std::nullopt;
  const Underfoot underfoot = mover.underfoot(contact);
  const Vec3 normal =
      underfoot.face_normal.z >= contact.normal.z - 1e-4F ? underfoot.face_normal : contact.normal;
  if (normal.z < stand) return std::nullopt;
  if (!underfoot.is_slope && !within_reach(mover, contact, underfoot, reach)) return std::nullopt;
  return Ground{normal, contact.point, underfoot.low, underfoot.high, mover.around().owner(contact),
                true};
}

std::optional<Ground> find_ground(const Mover& mover, Vec3 feet, const Contacts& contacts,
                                  const Reach& reach) {
  // The lowest support is the ground; a ledge that the body only leans on must not become it.
  std::optional<Ground> best;
  float best_z = 0;
  for (const Contact& contact : contacts) {
    if (contact.normal.z <= best_z || !mover.presses(contact, feet)) continue;
    if (const auto ground = support(mover, contact, reach)) {
      best = ground;
      best_z = contact.normal.z;
    }
  }
  return best ? best : find_steep_ground(mover, feet, contacts);
}

Descent down_pass(const Mover& mover, Vec3 feet, float distance, const Reach& reach) {
  constexpr int max_rounds = 5;
  Contacts& contacts = mover.scratch.at_end;
  const float lowest = feet.z - distance;
  for (int round = 0;; ++round) {
    mover.find_contacts(feet, contacts);
    const std::optional<Ground> ground = find_ground(mover, feet, contacts, reach);
    const float left = feet.z - lowest;
    if (ground || left <= mover.slop() || round == max_rounds) return {feet, ground};

    const Vec3 way = way_down(mover, feet, contacts,
                              [](const Contact& contact) { return contact.normal.z < wall_z; });
    if (way.z > -0.9F) return {feet, std::nullopt};
    Vec3 move = way * (left / -way.z);
    for (const Contact& contact : contacts) {
      const float closing = -dot(contact.normal, move);
      const float gap = max(contact.gap(feet), 0);
      if (closing > gap + mover.slop()) move = move * (gap / closing);
    }
    if (const auto hit = mover.sweep(feet, move, contacts)) move = move * hit->fraction;
    if (move.z > -1e-7F) return {feet, std::nullopt};
    feet += move;
  }
}

}  // namespace fpssim
