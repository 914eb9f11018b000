#include "runtime/motion/side_pass.hpp"

#include <algorithm>
#include <bitset>

#include "runtime/motion/ground.hpp"

namespace fpssim {
namespace {

// A surface to ride on: after a horizontal move d, the feet must have risen by rise(d).
struct Floor {
  Vec3 gradient;
  float start = 0;

  float rise(Vec3 move) const { return start + dot(gradient, move); }
};

Floor floor_of(Vec3 normal, float gap) { return {horizontal(normal) / -normal.z, -gap / normal.z}; }

// Floors are never dropped. The sweep still meets a wall that is, at the cost of a round.
void keep_deepest(const Mover& mover, Vec3 feet) {
  Contacts& contacts = mover.scratch.in_pass;
  const auto need = [&](const Contact& contact) {
    return contact.normal.z >= mover.params.slopes.stand ? unlimited : -contact.gap(feet);
  };
  while (contacts.size() > static_cast<size_t>(mover.params.movement.max_contacts)) {
    const Contact* least =
        std::min_element(contacts.begin(), contacts.end(),
                         [&](const Contact& a, const Contact& b) { return need(a) < need(b); });
    if (need(*least) == unlimited) return;
    contacts.remove(least - contacts.begin());
  }
}

// In a gap that fits exactly, the plane of a doorpost would bar the way until the body was past it.
void drop_grazed_edges(const Mover& mover, Vec3 feet, Vec3 move) {
  Contacts& contacts = mover.scratch.in_pass;
  for (size_t i = contacts.size(); i-- > 0;) {
    const Contact& edge = contacts[i];
    if (edge.on_face || edge.normal.z >= mover.params.slopes.stand) continue;
    const float closing = -dot(edge.normal, move);
    const bool is_tangent = closing > 0 && closing < 0.01F * length(move);
    if (is_tangent && edge.gap(feet) - closing > -mover.slop()) contacts.remove(i);
  }
}

class SidePass {
 public:
  SidePass(const Mover& mover, Vec3 feet, Vec3 base, const Stride& stride)
      : mover_(mover), contacts_(mover.scratch.in_pass), stride_(stride), base_(base), feet_(feet) {
    for (size_t i = 0; i < contacts_.size(); ++i) classify(i);
  }

  SideOutcome run() {
    bool hindered = false;
    float left = 1;
    for (int32_t rounds = mover_.rounds(contacts_); rounds > 0 && left > 0; --rounds) {
      const Vec3 wish = stride_.move * left;
      Vec3 move = allowed(wish, false);
      hindered |= length_squared(move - wish) > 1e-6F * length_squared(wish);
      move = climbing(move, wish);
      const auto hit = mover_.sweep(feet_, move, contacts_);
      feet_ += hit ? move * hit->fraction : move;
      left *= hit ? 1 - hit->fraction : 0;
      if (!hit) break;
      contacts_.push(hit->contact);
      classify(contacts_.size() - 1);
    }
    // What is near but did not shorten the move, such as a rim underfoot, takes no speed.
    const bool is_free = (!hindered && left == 0) || (!has_walls_ && stride_.barriers.empty());
    if (is_free) return {feet_, stride_.velocity};
    return {feet_, allowed(stride_.velocity, true), clearing_height()};
  }

 private:
  void classify(size_t i) {
    const Contact& contact = contacts_[i];
    is_floor_[i] =
        contact.normal.z >= mover_.params.slopes.stand &&
        (contact.on_face || contact.normal.z > 0.99999F || mover_.ground_faces(contact).is_slope);
    has_walls_ |= !is_floor_[i];
  }

  float gap(const Contact& contact) const { return max(contact.gap(feet_), 0); }

  // What a wall or ceiling allows of a horizontal move that follows the floor.
  void limit_on_floor(const Contact& wall, const Floor& floor, bool for_velocity) const {
    const Vec3 normal = horizontal(wall.normal) + floor.gradient * wall.normal.z;
    const float size = length(normal);
    if (size < 1e-4F) return;
    const float room = gap(wall) + floor.start * wall.normal.z;
    Limits& limits = mover_.scratch.limits;
    if (limits.full() || (for_velocity && room > 4 * mover_.slop())) return;
    const Vec3 unit = normal / size;
    limits.push({unit, for_velocity ? mover_.least_speed(wall, unit) : -max(room, 0) / size});
  }

  Vec3 allowed(Vec3 wish, bool for_velocity) const {
    if (!has_walls_ && stride_.barriers.empty()) return wish;
    Limits& limits = mover_.scratch.limits;
    limits.clear();
    for (const Limit& barrier : stride_.barriers) {
      limits.push(
          {barrier.normal, for_velocity ? 0 : min(barrier.least - dot(barrier.normal, feet_), 0)});
    }
    for (size_t i = 0; i < contacts_.size(); ++i) {
      if (is_floor_[i]) continue;
      const Contact& wall = contacts_[i];
      limit_on_floor(wall, floor_of(base_, 0), for_velocity);
      if (wall.normal.z > -1e-4F) continue;
      // Any floor can raise the body into a ceiling.
      for (size_t j = 0; j < contacts_.size(); ++j) {
        if (!is_floor_[j]) continue;
        limit_on_floor(wall, floor_of(contacts_[j].normal, gap(contacts_[j])), for_velocity);
      }
    }
    return limits.full() ? Vec3{} : nearest_allowed(wish, limits.items()).value_or(Vec3{});
  }

  float rise(Vec3 move) const {
    float most = floor_of(base_, 0).rise(move);
    for (size_t i = 0; i < contacts_.size(); ++i) {
      if (is_floor_[i])
        most = max(most, floor_of(contacts_[i].normal, gap(contacts_[i])).rise(move));
    }
    return most;
  }

  // Speed is held along the ground, so a steeper way up is a shorter one.
  Vec3 climbing(Vec3 move, Vec3 wish) const {
    const float budget = length_squared(wish) + square(floor_of(base_, 0).rise(wish));
    const float height = rise(move);
    const float cost = length_squared(move) + square(height);
    if (cost <= budget * 1.0001F) return move + vertical(height);
    const Vec3 shorter = move * std::sqrt(budget / cost);
    return shorter + vertical(rise(shorter));
  }

  // No more than the round foot needs for this one move, which leaves room under low ceilings.
  float clearing_height() const {
    const float radius = mover_.shape.radius;
    float height = -unlimited;
    for (size_t i = 0; i < contacts_.size(); ++i) {
      const Contact& wall = contacts_[i];
      if (is_floor_[i] || !mover_.presses(wall, feet_)) continue;
      const std::optional<Vec3> rim = rim_of(mover_, wall, stride_.ground);
      if (!rim) continue;
      const float away = wall.on_face && wall.normal.z > 0.01F
                             ? 0
                             : radius * length(horizontal(wall.normal)) - length(stride_.move);
      const float sag = radius - std::sqrt(square(radius) - square(clamp(away, 0, radius)));
      height = max(height, rim->z - sag + 4 * mover_.slop());
    }
    return height;
  }

  const Mover& mover_;
  Contacts& contacts_;
  const Stride& stride_;
  Vec3 base_;
  Vec3 feet_;
  std::bitset<contact_room> is_floor_;
  bool has_walls_ = false;
};

}  // namespace

SideOutcome side_pass(const Mover& mover, Vec3 feet, Vec3 base, const Stride& stride) {
  drop_grazed_edges(mover, feet, stride.move);
  keep_deepest(mover, feet);
  return SidePass(mover, feet, base, stride).run();
}

}  // namespace fpssim
