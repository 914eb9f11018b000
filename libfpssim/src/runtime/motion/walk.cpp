#include "runtime/motion/walk.hpp"

#include "runtime/motion/ground.hpp"
#include "runtime/motion/side_pass.hpp"

namespace fpssim {
namespace {

class Walk {
 public:
  Walk(const Mover& mover, Vec3 feet, const Ground& ground, Vec3 move, Vec3 velocity)
      : mover_(mover), start_(feet), stride_{move, velocity, ground, barriers_} {}

  Outcome run() {
    const Outcome outcome = best_try();
    return is_setback(outcome) ? Outcome{start_, {}, stride_.ground} : outcome;
  }

 private:
  // A move that ends behind its start, or sliding back from where it heads, would only be tried
  // again.
  bool is_setback(const Outcome& outcome) const {
    if (!outcome.ground) return false;
    // Nor does a body that has stopped settle further.
    if (stride_.move == Vec3{} && stride_.velocity == Vec3{}) return true;
    constexpr float head_on = 0.7F;
    const bool slips = !outcome.ground->standable &&
                       dot(normalized(horizontal(outcome.ground->normal)), stride_.move) <=
                           -head_on * length(stride_.move);
    return slips || dot(outcome.feet - start_, stride_.move) < 0;
  }

  Outcome best_try() {
    SideOutcome level = along_ground();
    if (level.clearing_height > start_.z) {
      if (const auto stepped = step_up(level)) return *stepped;
      barriers_.clear();
    }
    for (;;) {
      const Descent descent = come_down(level.feet);
      if (stands(descent)) return finish(level, descent);
      if (descent.feet.z < start_.z || !bar_what_it_hit(descent.feet)) {
        return finish(level, slip_to_ground(descent));
      }
      if (const Descent slipped = slip_to_ground(descent); follows_crease(slipped))
        return finish(level, slipped);
      level = along_ground();
    }
  }

  static bool stands(const Descent& descent) { return descent.ground && descent.ground->standable; }

  // A crease that curves leaves a body that walks up it on one of its steep sides.
  bool follows_crease(const Descent& slipped) const {
    return stands(slipped) && slipped.feet.z > start_.z &&
           dot(slipped.feet - start_, stride_.move) > 0.5F * length_squared(stride_.move);
  }

  SideOutcome along_ground() const {
    mover_.scratch.in_pass.assign(mover_.scratch.at_start);
    return side_pass(mover_, start_, stride_.ground.normal, stride_);
  }

  float snap() const { return snap_distance(mover_.params, length(stride_.move)); }

  // Where the ground falls away at the foot of a steep face, the body comes down on that face.
  Descent slip_to_ground(const Descent& descent) const {
    if (mover_.scratch.at_end.empty()) return descent;
    const Descent slipped = come_down(descent.feet, Slip::slopes);
    return stands(slipped) ? slipped : descent;
  }

  Descent come_down(Vec3 feet, Slip slip = Slip::walls) const {
    const float distance =
        (slip == Slip::walls ? max(feet.z, start_.z) : feet.z) - start_.z + snap();
    Descent descent = down_pass(mover_, feet, distance, {&stride_.ground}, slip);
    // Slipping down a leaning wall must not lengthen the stride: that is a fall.
    const float longest = 1.005F * length(stride_.move) + 4 * mover_.slop();
    if (length_squared(horizontal(descent.feet - start_)) > square(longest)) descent.ground.reset();
    return descent;
  }

  Outcome finish(const SideOutcome& side, const Descent& descent) const {
    // Hanging from a rim lowers the feet, but must not lengthen the drop that counts as a step.
    const bool found = descent.ground && (side.feet.z - descent.feet.z <= mover_.around().touch() ||
                                          descent.ground->point.z >= lowest_ground());
    if (!found) return {side.feet, side.velocity, std::nullopt};
    return {descent.feet, side.velocity, descent.ground};
  }

  float lowest_ground() const { return stride_.ground.point.z - snap(); }

  // After coming down on something that it cannot stand on, it may not move toward that.
  bool bar_what_it_hit(Vec3 feet) {
    for (const Contact& contact : mover_.scratch.at_end) {
      const Vec3 normal = normalized(horizontal(contact.normal));
      if (barriers_.full() || contact.normal.z <= 1e-4F || !mover_.presses(contact, feet) ||
          dot(normal, feet - start_) > -1e-6F) {
        continue;
      }
      barriers_.push({normal, dot(normal, start_)});
      return true;
    }
    return false;
  }

  // Stops at a ceiling.
  Vec3 up_pass(float height) const {
    float rise = height - start_.z;
    for (const Contact& contact : mover_.scratch.at_start) {
      const float gap = leeway(mover_, contact.gap(start_), rise);
      if (-contact.normal.z * rise > gap) rise = gap / -contact.normal.z;
    }
    const auto hit = mover_.sweep(start_, vertical(rise), mover_.scratch.at_start);
    return start_ + vertical(hit ? rise * hit->fraction : rise);
  }

  // Only a real support counts after an up pass: a wedge could be climbed without end.
  bool stands_on_a_step(const Descent& descent) const {
    for (const Contact& contact : mover_.scratch.at_end) {
      if (!mover_.presses(contact, descent.feet)) continue;
      const auto ground = support(mover_, contact, {&stride_.ground});
      const float limit = step_limit(mover_.params.movement) + 2 * mover_.slop();
      if (ground && (stride_.ground.height_of(ground->point) <= limit ||
                     descent.feet.z - start_.z <= 2 * length(stride_.move))) {
        return true;
      }
    }
    return false;
  }

  // A rim that has only just been cleared would still brake the body, were it kept as a plane.
  void find_contacts_but_rims(Vec3 feet) const {
    Contacts& contacts = mover_.scratch.in_pass;
    mover_.find_contacts(feet, contacts);
    for (size_t i = contacts.size(); i-- > 0;) {
      if (!contacts[i].on_face && support(mover_, contacts[i], {&stride_.ground}))
        contacts.remove(i);
    }
  }

  // A step that gets just as far still saves the speed that the rim took from the level move. One
  // that gets nowhere has to gain more than rounding, or the two would take turns.
  bool gains(Vec3 feet, const SideOutcome& level) const {
    const float whole = length_squared(stride_.move);
    const bool gets_on = dot(feet - start_, stride_.move) > 0.05F * whole;
    const float least = gets_on ? -5e-4F * whole : mover_.slop() * std::sqrt(whole);
    return dot(feet - level.feet, stride_.move) > least;
  }

  // With nothing beyond a step, a fall begins at the height that the body had before it.
  SideOutcome lowered(const SideOutcome& side) const {
    const Vec3 drop = vertical(start_.z - side.feet.z);
    const auto hit = mover_.around().sweep(mover_.shape.at(side.feet), drop, {});
    return {side.feet + drop * (hit ? hit->fraction : 1), side.velocity};
  }

  // A steep face beside a step: following the groove between them is smoother than a retry.
  std::optional<Outcome> slip_onto_step(const SideOutcome& side, const Descent& descent,
                                        const SideOutcome& level) const {
    const Descent slipped = come_down(descent.feet, Slip::slopes);
    if (slipped.feet.z <= start_.z || !stands(slipped) || !stands_on_a_step(slipped) ||
        !gains(slipped.feet, level)) {
      return std::nullopt;
    }
    const Vec3 barrier = barriers_[barriers_.size() - 1].normal;
    const Vec3 velocity = side.velocity - barrier * min(dot(barrier, side.velocity), 0);
    return Outcome{slipped.feet, velocity, slipped.ground};
  }

  std::optional<Outcome> step_up(const SideOutcome& level) {
    constexpr int max_tries = 4;
    float height = level.clearing_height;
    for (int attempt = 0; attempt < max_tries; ++attempt) {
      const Vec3 raised = up_pass(height);
      find_contacts_but_rims(raised);
      const SideOutcome side = side_pass(mover_, raised, unit_z, stride_);
      if (side.clearing_height > height + mover_.slop() && attempt < max_tries - 2) {
        height = side.clearing_height;
        continue;
      }
      if (!gains(side.feet, level)) return std::nullopt;
      const Descent descent = come_down(side.feet);
      const bool is_step = stands(descent) && stands_on_a_step(descent);
      if (is_step || descent.feet.z <= start_.z) {
        const Descent end = stands(descent) ? descent : slip_to_ground(descent);
        if (!gains(end.feet, level)) return std::nullopt;
        return finish(is_step ? side : lowered(side), end);
      }
      if (!bar_what_it_hit(descent.feet)) break;
      if (const auto slipped = slip_onto_step(side, descent, level)) return slipped;
    }
    return std::nullopt;
  }

  const Mover& mover_;
  Vec3 start_;
  Barriers barriers_;
  Stride stride_;
};

}  // namespace

float snap_distance(const ActorParams& params, float move_length) {
  const float z = max(params.slopes.slide, 0.3F);
  const float steepest = std::sqrt(1 - square(z)) / z;
  const MovementParams& movement = params.movement;
  return max(movement.max_step_height, movement.min_step_height) + move_length * steepest + 0.005F;
}

Outcome walk(const Mover& mover, Vec3 feet, const Ground& ground, Vec3 move, Vec3 velocity) {
  return Walk(mover, feet, ground, move, velocity).run();
}

}  // namespace fpssim
