#include "runtime/motion/controller.hpp"

#include "runtime/motion/air_pass.hpp"
#include "runtime/motion/ease_out.hpp"
#include "runtime/motion/ground.hpp"
#include "runtime/motion/open_floor.hpp"
#include "runtime/motion/quake_drive.hpp"
#include "runtime/motion/strokes.hpp"
#include "runtime/motion/walk.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

Capsule shape_of(const ActorParams& params, const Motion& motion) {
  return {{}, params.body.radius, body_height(params.body, motion.crouched != 0)};
}

float driven_speed(const MovementParams& movement, float speed, float wished, float dt) {
  if (movement.mode == MovementMode::thrust) return speed + wished * dt;
  if (movement.mode != MovementMode::quake) return max(speed, wished);
  const float factor = max(movement.quake_acceleration, movement.quake_air_acceleration);
  return speed + wished * min(factor * dt, 1);
}

// m/s: the most that a ladder or water can add.
float speed_in_media(const ActorParams& params, const MoveRequest& request) {
  return top_stroke_speed(params, request.gravity) +
         (request.jump ? params.movement.walk_speed : 0);
}

float top_speed(const ActorParams& params, const Motion& motion, const MoveRequest& request,
                float dt) {
  const float speed = length(motion.velocity);
  const float wished = request.wish ? length(*request.wish) : 0;
  const MovementParams& movement = params.movement;
  float driven = driven_speed(movement, speed, wished, dt);
  if (!request.media.empty()) driven += speed_in_media(params, request);
  if (motion.grounded != 0 && motion.sliding == 0) return driven;
  const float slide = max(movement.min_slide_speed, movement.max_slide_speed) + wished;
  return driven + request.gravity * dt + (motion.sliding != 0 ? slide : 0);
}

// Room for a move of this length in any direction, with a step up, a snap down and an easing out.
Bounds room_for(const ActorParams& params, const Capsule& shape, float move_length) {
  const float margin = move_length + 0.02F;
  Bounds room = grown(bounds_of(shape), margin);
  room.high.z += step_limit(params.movement) + move_length;
  room.low.z -= snap_distance(params, move_length);
  return room;
}

void stand_on(Motion& motion, const Ground& ground) {
  motion.grounded = 1;
  motion.sliding = ground.standable ? 0 : 1;
  motion.ground = ground.owner.object;
  if (motion.ground_normal != ground.normal) motion.open_floor = {};
  motion.ground_normal = ground.normal;
}

// One sub-step. Positions inside it are relative to where it began.
class SubStep {
 public:
  SubStep(const ActorParams& params, Motion& motion, MoveRequest& request, MotionScratch& scratch,
          MoveReport& report)
      : mover_{params, shape_of(params, motion), scratch},
        motion_(motion),
        request_(request),
        report_(report) {}

  void run(const Obstacles& obstacles, float dt) {
    gather(obstacles, dt);
    const bool clear = begin();
    if (movement().mode == MovementMode::fly) {
      const Vec3 velocity = request_.wish.value_or(Vec3{});
      take(fly_pass(mover_, feet_, velocity * dt, velocity));
    } else if (const std::optional<Ground> ground = present_ground(); request_.media.empty()) {
      move_on_land(ground, WaterLevel::dry, dt);
    } else {
      move_in_media(ground, dt);
    }
    motion_.position += feet_;
    motion_.velocity = shortened_to(motion_.velocity, max_speed);
    motion_.resting = clear && on_fixed_ground_ && motion_.velocity == Vec3{} && feet_ == Vec3{};
  }

 private:
  const MovementParams& movement() const { return mover_.params.movement; }
  float peak() const { return motion_.peak - motion_.position.z; }

  Immersion immersion() const {
    return immersion_of(request_.media, mover_.params.body, motion_.position + feet_,
                        motion_.crouched != 0);
  }

  void gather(const Obstacles& obstacles, float dt) const {
    const ActorParams& params = mover_.params;
    Surroundings& around = mover_.around();
    const Bounds room =
        room_for(params, mover_.shape, top_speed(params, motion_, request_, dt) * dt);
    around.gather(obstacles, motion_.position, room, params.body.collision_mask);
    if (motion_.grounded == 0) return;
    const float more =
        around.setback(params.body.radius, step_limit(movement()), params.slopes.stand);
    if (more < 0.01F) return;
    around.gather(obstacles, motion_.position, grown(room, more), params.body.collision_mask);
  }

  // Where there is no way out it stays, and its contacts keep it from going deeper.
  bool begin() {
    constexpr float gentle = 0.015F;
    if (const auto eased = ease_out(mover_, {}, gentle)) {
      feet_ = *eased;
      return true;
    }
    mover_.find_contacts(feet_, mover_.scratch.at_start);
    return false;
  }

  std::optional<Ground> present_ground() {
    if (motion_.grounded == 0) return std::nullopt;
    const Reach reach = motion_.sliding != 0 ? Reach{nullptr, peak()} : Reach{.riser_top = peak()};
    if (auto ground = find_ground(mover_, feet_, mover_.scratch.at_start, reach)) return ground;
    // What it stood on has sunk a little, or is gone.
    const Descent descent = down_pass(mover_, feet_, movement().min_step_height + 0.01F, reach);
    if (descent.ground) move_start_to(descent.feet);
    return descent.ground;
  }

  // Only a slope sets a slide's speed: off an edge or a head, gravity does the work.
  bool is_on_a_slide() const {
    for (const Contact& contact : mover_.scratch.at_start) {
      if (contact.on_face && contact.normal.z >= mover_.params.slopes.slide &&
          mover_.presses(contact, feet_) && mover_.around().owner(contact).actor == 0) {
        return true;
      }
    }
    return false;
  }

  void move_start_to(Vec3 feet) {
    feet_ = feet;
    mover_.find_contacts(feet_, mover_.scratch.at_start);
  }

  void take(const Outcome& outcome) {
    feet_ = outcome.feet;
    motion_.velocity = outcome.velocity;
    const float height = motion_.position.z + feet_.z;
    const std::optional<Ground>& ground = outcome.ground;
    const bool stands = ground && ground->standable;
    if (stands) {
      motion_.peak =
          max(height, motion_.position.z + (ground->is_riser ? ground->high : ground->point.z));
    } else {
      motion_.peak = max(motion_.peak, height);
    }
    on_fixed_ground_ = stands && ground->owner.actor == 0 && ground->owner.object == 0;
    if (ground) return stand_on(motion_, *ground);
    leave_ground(motion_);
  }

  // Nothing may turn a walk against the wish. Every shake in a corner would need such a turn.
  void keep_to_wish(Outcome& outcome, const Ground& ground, Vec3 move) const {
    const Vec3 wish = request_.wish.value_or(Vec3{});
    if (!outcome.ground || dot(move, wish) <= 0) return;
    if (dot(outcome.feet - feet_, wish) < 0) outcome = {feet_, {}, ground};
    if (dot(outcome.velocity, wish) < 0) outcome.velocity = {};
  }

  void walk_by(const Ground& ground, Vec3 move, Vec3 velocity) {
    Outcome outcome =
        walk(mover_, feet_, ground, horizontal(onto_ground(move, ground.normal)), velocity);
    keep_to_wish(outcome, ground, move);
    const bool stands = outcome.ground && outcome.ground->standable;
    outcome.velocity = onto_ground(outcome.velocity, (stands ? *outcome.ground : ground).normal);
    if (outcome.ground && !stands) outcome.velocity.z = min(outcome.velocity.z, 0);
    if (!outcome.ground)
      outcome.velocity += ground.owner.object != 0 ? ground.owner.velocity : Vec3{};
    take(outcome);
  }

  void move_on_land(const std::optional<Ground>& ground, WaterLevel water, float dt) {
    if (ground && ground->standable) {
      const Travel travel = stride(water, dt);
      walk_by(*ground, travel.move, travel.velocity);
    } else if (ground && is_on_a_slide()) {
      slide(*ground, dt);
    } else {
      fall(dt);
    }
  }

  void move_in_media(const std::optional<Ground>& ground, float dt) {
    const Immersion immersion = this->immersion();
    const Ground* footing = ground && ground->standable ? &*ground : nullptr;
    const Strokes strokes{mover_, motion_, request_, immersion, feet_, footing};
    if (request_.jump && footing == nullptr && immersion.ladder_top && !immersion.swims() &&
        can_hold_on(movement(), motion_, request_.slips)) {
      motion_.velocity = strokes.push_off();
      report_.jump_speed = motion_.velocity.z;
      report_.let_go = request_.slips = true;
      return fall(dt);
    }
    if (const std::optional<Stroke> stroke = strokes.stroke(dt)) return make(*stroke, ground);
    if (footing == nullptr || !immersion.swims()) return move_on_land(ground, immersion.water, dt);
    const Travel travel = strokes.along_bottom(dt);
    walk_by(*footing, travel.move, travel.velocity);
  }

  // As with a walk, nothing may turn it against its aim, nor off a ladder that it is climbing.
  void make(const Stroke& stroke, const std::optional<Ground>& ground) {
    const auto& [travel, aim, stays_on_ladder] = stroke;
    const Vec3 start = feet_;
    // It steps from where its feet are, not from where they have been.
    motion_.peak = motion_.position.z + feet_.z;
    pass_through_air(travel, 0, travel.move.z >= 0);
    if (dot(travel.move, aim) <= 0) return;
    const bool is_turned_off = stays_on_ladder && motion_.grounded == 0 && !immersion().ladder_top;
    if (is_turned_off || dot(feet_ - start, aim) < 0) take({start, {}, ground});
    if (dot(motion_.velocity, aim) < 0) motion_.velocity = {};
  }

  Travel stride(WaterLevel water, float dt) const {
    const Vec3 velocity = off_ground(motion_.velocity);
    if (movement().mode != MovementMode::quake)
      return drive_on_ground(movement(), velocity, request_.wish, dt);
    return request_.slips ? quake_in_air(movement(), velocity, request_.wish, dt)
                          : quake_on_ground(movement(), velocity, request_.wish, water, dt);
  }

  void slide(const Ground& ground, float dt) {
    const Travel travel = drive_on_slide(movement(), motion_.velocity, request_.wish, ground.normal,
                                         request_.gravity, dt);
    Outcome outcome = air_pass(mover_, feet_, travel.move, travel.velocity, peak());
    if (!outcome.ground) {
      const Descent descent =
          down_pass(mover_, outcome.feet, length(travel.move), {nullptr, peak()});
      if (descent.ground) outcome = {descent.feet, outcome.velocity, descent.ground};
    }
    arrive(outcome, travel.move);
  }

  void fall(float dt) {
    const Travel travel = drive_in_air(movement(), motion_.velocity, request_.wish,
                                       motion_.crouched != 0, request_.gravity, dt);
    pass_through_air(travel, request_.gravity * dt, movement().mode == MovementMode::quake);
  }

  // `pull` is the downward speed that it gains on the way.
  void pass_through_air(const Travel& travel, float pull, bool may_step) {
    Outcome outcome = air_pass(mover_, feet_, travel.move, travel.velocity, peak());
    if (may_step) {
      if (const auto stepped = step_in_air(travel, outcome, pull > 0)) outcome = *stepped;
    }
    if (outcome.ground && motion_.grounded == 0)
      report_.landing_speed = max(-travel.velocity.z - pull * outcome.unspent, 0);
    arrive(outcome, travel.move);
  }

  // Onto a ledge that has cut its move short, as if it stood where it is. A body in a rising
  // flight does so only within a step of the ground, and flies on.
  std::optional<Outcome> step_in_air(const Travel& travel, const Outcome& plain,
                                     bool is_flight) const {
    const Vec3 move = horizontal(travel.move);
    if (dot(plain.feet - feet_, move) >= 0.99F * length_squared(move) ||
        (plain.ground && plain.ground->standable))
      return std::nullopt;
    const bool rises = is_flight && travel.velocity.z > 0;
    if (rises && !down_pass(mover_, feet_, step_limit(movement()), {}).ground) return std::nullopt;
    const Outcome stepped =
        walk(mover_, feet_, level_ground_at(feet_), move, horizontal(travel.velocity));
    if (!stepped.ground || !stepped.ground->standable ||
        stepped.feet.z <= max(feet_.z, plain.feet.z) + mover_.slop())
      return std::nullopt;
    return rises ? Outcome{stepped.feet, stepped.velocity + vertical(travel.velocity.z)} : stepped;
  }

  // On ground to stand on, it walks what is left of the move.
  void arrive(const Outcome& outcome, Vec3 move) {
    take(outcome);
    if (!outcome.ground || !outcome.ground->standable) return;
    move_start_to(feet_);
    walk_by(*outcome.ground, horizontal(move) * outcome.unspent, horizontal(outcome.velocity));
  }

  Mover mover_;
  Motion& motion_;
  MoveRequest& request_;
  MoveReport& report_;
  Vec3 feet_;
  bool on_fixed_ground_ = false;
};

void move_through_everything(const ActorParams& params, Motion& motion,
                             const MoveRequest& request) {
  const Vec3 wish = request.wish.value_or(Vec3{});
  const Travel travel = params.movement.mode == MovementMode::fly
                            ? Travel{wish * request.dt, wish}
                            : drive_in_air(params.movement, motion.velocity, request.wish,
                                           motion.crouched != 0, request.gravity, request.dt);
  leave_ground(motion);
  motion.position += travel.move;
  motion.velocity = shortened_to(travel.velocity, max_speed);
}

bool swims(const ActorParams& params, const Motion& motion, const MoveRequest& request) {
  return !request.media.empty() &&
         immersion_of(request.media, params.body, motion.position, motion.crouched != 0).swims();
}

// Sub-steps are equal, and short enough that a stride meets stairs one at a time, and that
// little of a move is made on the wrong side of a medium's edge.
float next_sub_step(const ActorParams& params, const Motion& motion, const MoveRequest& request,
                    float left) {
  const float longest =
      motion.grounded != 0 || !request.media.empty() ? max(0.5F * params.body.radius, 0.05F) : 0.5F;
  const float by_speed = top_speed(params, motion, request, left) * left / longest;
  const float count = max(by_speed, left * params.movement.min_update_rate) - 1e-3F;
  return count <= 1 ? left : left / static_cast<float>(static_cast<int32_t>(min(count, 1e5F)) + 1);
}

}  // namespace

Bounds move_reach(const ActorParams& params, const Motion& motion, const MoveRequest& request) {
  const MovementParams& movement = params.movement;
  const float extra = (request.jump ? movement.jump_speed : 0) + request.gravity * request.dt +
                      max(movement.min_slide_speed, movement.max_slide_speed);
  const float reach = (top_speed(params, motion, request, request.dt) + extra) * request.dt;
  return room_for(params, {motion.position, params.body.radius, params.body.height}, reach);
}

Bounds stroke_reach(const ActorParams& params, const Motion& motion, const MoveRequest& request) {
  return grown(move_reach(params, motion, request),
               2 * speed_in_media(params, request) * request.dt);
}

MoveReport move_body(const ActorParams& params, Motion& motion, const MoveRequest& request,
                     const Obstacles& obstacles, MotionScratch& scratch) {
  MoveReport report;
  if (!params.body.solid) {
    move_through_everything(params, motion, request);
    return report;
  }
  if (move_on_open_floor(params, motion, request, obstacles, scratch)) return report;
  if (request.jump && motion.grounded != 0 && motion.sliding == 0 &&
      params.movement.jump_speed > 0 && !swims(params, motion, request)) {
    motion.velocity.z = params.movement.jump_speed;
    leave_ground(motion);
    report.jump_speed = params.movement.jump_speed;
  }
  MoveRequest rest = request;
  rest.jump = request.jump && !report.jump_speed;
  for (float left = request.dt; left > 0;) {
    const float dt = next_sub_step(params, motion, rest, left);
    SubStep(params, motion, rest, scratch, report).run(obstacles, dt);
    left -= dt;
  }
  return report;
}

bool has_headroom(const ActorParams& params, const Motion& motion, const Obstacles& obstacles,
                  MotionScratch& scratch) {
  if (!params.body.solid) return true;
  const Mover mover{params, {{}, params.body.radius, params.body.height}, scratch};
  mover.around().gather(obstacles, motion.position, bounds_of(mover.shape),
                        params.body.collision_mask);
  mover.find_contacts({}, scratch.at_start);
  for (const Contact& contact : scratch.at_start) {
    if (contact.gap({}) < -4 * mover.slop()) return false;
  }
  return true;
}

bool settle_body(const ActorParams& params, Motion& motion, float limit, float drop,
                 const Obstacles& obstacles, MotionScratch& scratch) {
  Descent descent;
  if (params.body.solid) {
    const Mover mover{params, shape_of(params, motion), scratch};
    const Bounds room =
        swept(grown(bounds_of(mover.shape), limit + params.body.radius), vertical(-drop));
    mover.around().gather(obstacles, motion.position, room, params.body.collision_mask);
    const std::optional<Vec3> eased = ease_out(mover, {}, limit);
    if (!eased) return false;
    if (params.movement.mode != MovementMode::fly && motion.velocity.z <= 0) {
      descent = down_pass(mover, *eased, drop, {});
    }
    motion.position += descent.ground ? descent.feet : *eased;
  }
  leave_ground(motion);
  if (descent.ground) {
    stand_on(motion, *descent.ground);
    motion.velocity = onto_ground(horizontal(motion.velocity), motion.ground_normal);
  }
  motion.peak = motion.position.z;
  motion.open_floor = {};
  motion.resting = 0;
  return true;
}

void push_body(Motion& motion, Vec3 change) {
  if (change.z > 0) leave_ground(motion);
  const bool stands = motion.grounded != 0 && motion.sliding == 0;
  motion.velocity =
      stands ? onto_ground(off_ground(motion.velocity) + horizontal(change), motion.ground_normal)
             : motion.velocity + change;
  motion.velocity = shortened_to(motion.velocity, max_speed);
  motion.resting = 0;
}

}  // namespace fpssim
