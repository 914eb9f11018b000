#include "runtime/motion/air_pass.hpp"

#include "runtime/motion/ground.hpp"

namespace fpssim {
namespace {

// Pushing at a steep face neither slows a fall nor hastens it: that push is lost first.
Vec3 without_push(const Mover& mover, Vec3 wish) {
  FixedList<Limit, 8> upright;
  for (const Limit& limit : mover.scratch.limits) {
    const float z = limit.normal.z;
    if (std::fabs(z) >= min(mover.params.slopes.stand, 0.99F) || upright.full()) continue;
    const float run = length(horizontal(limit.normal));
    upright.push({horizontal(limit.normal) / run, (limit.least - min(z, 0) * wish.z) / run});
  }
  return nearest_allowed(wish, upright.items()).value_or(vertical(wish.z));
}

// Under gravity a surface may stop a body or turn it aside, but never lift it.
Vec3 solve(const Mover& mover, Vec3 wish, bool has_weight) {
  Limits& limits = mover.scratch.limits;
  if (limits.empty()) return wish;
  if (!has_weight) return nearest_allowed(wish, limits.items()).value_or(Vec3{});
  if (wish.z <= 0) wish = without_push(mover, wish);
  const float rise = max(wish.z, 0);
  limits.push({-unit_z, -rise});
  const Vec3 allowed = nearest_allowed(wish, limits.items()).value_or(Vec3{});
  // Rounding must not leave a wedged body rising, or it would never be grounded.
  return horizontal(allowed) + vertical(min(allowed.z, rise));
}

Vec3 allowed_move(const Mover& mover, Vec3 feet, Vec3 wish, bool has_weight) {
  mover.scratch.limits.clear();
  for (const Contact& contact : mover.scratch.in_pass) {
    mover.scratch.limits.push({contact.normal, -max(contact.gap(feet), 0)});
  }
  return solve(mover, wish, has_weight);
}

Vec3 allowed_velocity(const Mover& mover, Vec3 feet, Vec3 velocity, bool has_weight) {
  mover.scratch.limits.clear();
  for (const Contact& contact : mover.scratch.in_pass) {
    // A jump that brushes the top of an edge is about to clear it.
    const bool brushes = has_weight && velocity.z > 0 && !contact.on_face &&
                         contact.normal.z >= mover.params.slopes.stand;
    if (brushes || !mover.presses(contact, feet)) continue;
    mover.scratch.limits.push({contact.normal, mover.least_speed(contact, contact.normal)});
  }
  return solve(mover, velocity, has_weight);
}

bool lands(const Mover& mover, Vec3 feet, Vec3 wish, const Reach& reach) {
  for (const Contact& contact : mover.scratch.in_pass) {
    if (!mover.presses(contact, feet) || dot(contact.normal, wish) >= 0) continue;
    if ((wish.z <= 0 || contact.on_face) && support(mover, contact, reach)) return true;
  }
  return false;
}

// How much of the move is free before the body comes down on a support that it nearly touches.
float fraction_before_landing(const Mover& mover, Vec3 feet, Vec3 wish) {
  float fraction = 1;
  for (const Contact& contact : mover.scratch.in_pass) {
    if (contact.normal.z < mover.params.slopes.stand || mover.presses(contact, feet)) continue;
    const float closing = -dot(contact.normal, wish);
    if (closing * fraction > contact.gap(feet)) fraction = contact.gap(feet) / closing;
  }
  return fraction;
}

int32_t begin_pass(const Mover& mover) {
  mover.scratch.in_pass.assign(mover.scratch.at_start);
  return mover.rounds(mover.scratch.at_start);
}

// Moves as far as the next new surface, and returns the fraction of `wish` that this took.
float move_on_open_floor(const Mover& mover, Vec3& feet, Vec3 wish, bool has_weight) {
  const Vec3 move = allowed_move(mover, feet, wish, has_weight);
  const auto hit = mover.sweep(feet, move, mover.scratch.in_pass);
  feet += hit ? move * hit->fraction : move;
  if (hit) mover.scratch.in_pass.push(hit->contact);
  return hit ? hit->fraction : 1;
}

}  // namespace

Outcome air_pass(const Mover& mover, Vec3 feet, Vec3 move, Vec3 velocity, float peak) {
  const Reach reach{nullptr, peak};
  float left = 1;
  int32_t rounds = begin_pass(mover);
  bool landed = lands(mover, feet, move, reach);
  for (; rounds > 0 && left > 0 && !landed; --rounds) {
    const float part = fraction_before_landing(mover, feet, move * left);
    left *= 1 - part * move_on_open_floor(mover, feet, move * (left * part), true);
    landed = lands(mover, feet, move, reach);
  }
  if (mover.scratch.in_pass.empty()) return {feet, velocity, std::nullopt};

  Outcome outcome{feet, allowed_velocity(mover, feet, velocity, true)};
  if (landed || outcome.velocity.z <= 0) {
    mover.find_contacts(feet, mover.scratch.at_end);
    outcome.ground = find_ground(mover, feet, mover.scratch.at_end, reach);
  }
  if (landed && outcome.ground && outcome.ground->standable) {
    // Landing takes the fall and leaves the rest; the walk that follows meets any wall.
    outcome.velocity = horizontal(velocity);
    outcome.unspent = left;
  }
  return outcome;
}

Outcome fly_pass(const Mover& mover, Vec3 feet, Vec3 move, Vec3 velocity) {
  float left = 1;
  for (int32_t rounds = begin_pass(mover); rounds > 0 && left > 0; --rounds) {
    left *= 1 - move_on_open_floor(mover, feet, move * left, false);
  }
  return {feet, allowed_velocity(mover, feet, velocity, false), std::nullopt};
}

}  // namespace fpssim
