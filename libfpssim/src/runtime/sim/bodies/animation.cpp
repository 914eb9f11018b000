
#include "runtime/sim/bodies/animation.hpp"

#include "runtime/math/functions.hpp"
#include "runtime/sim/bodies/rows.hpp"

namespace fpssim {
namespace {

void close_gap(float& value, float target, float damping, float dt) {
  value += (target - value) * min(1, damping * dt);
  if (value < 1e-6F && target < value + 1e-6F) value = 0;
}

void publish(Animation& a) {
  const float moving = (1 - a.shoot) * a.walk;
  a.weights = {(1 - a.shoot) * (1 - a.walk), moving * a.directions[0], moving * a.directions[1],
               moving * a.directions[2],     moving * a.directions[3], a.shoot};
  a.frames = {a.move_frame, a.shoot_frame};
}

void advance(Animation& a, const Actor& actor, const AnimationParams& params, float tick_rate,
             float dt) {
  // Dividing by the rate keeps common frame steps exact, so that a loop wraps on its tick.
  a.move_frame += params.move_fps / tick_rate;
  if (a.move_frame >= params.move_frames) {
    const auto loops = static_cast<int32_t>(a.move_frame / params.move_frames);
    a.move_frame = max(a.move_frame - static_cast<float>(loops) * params.move_frames, 0);
  }
  a.shoot_frame = min(a.shoot_frame + params.shoot_fps / tick_rate, params.shoot_frames);

  const Vec3 velocity = horizontal(actor.motion.velocity);
  const SinCos yaw = velocity == Vec3{} ? SinCos{} : sin_cos(actor.yaw);
  const float forward = dot(velocity, forward_axis(yaw));
  const float right = dot(velocity, right_axis(yaw));
  close_gap(a.walk, square(forward) + square(right) > 1e-6F ? 1 : 0, params.idle_walk_damping, dt);
  const std::array targets{max(0, forward), max(0, -forward), max(0, right), max(0, -right)};
  for (size_t i = 0; i < targets.size(); ++i)
    close_gap(a.directions[i], targets[i], params.walk_damping, dt);
  close_gap(a.shoot, 0, params.shoot_damping, dt);
}

}  // namespace

void animate(const Sim& sim) {
  const std::span<Animation> animations = bodies::animations(sim);
  if (animations.empty()) return;
  for (const uint32_t slot : sim.scratch.living) {
    if (!sim.actor(slot).alive() || !sim.profile(slot).animated) continue;
    Animation& animation = animations[slot];
    if (sim.scratch.actor_ticks[slot].fired) {
      animation.shoot = 1;
      animation.shoot_frame = 0;
    }
    publish(animation);
    advance(animation, sim.actor(slot), sim.params(slot).animation,
            static_cast<float>(sim.model.tick_rate), sim.model.dt);
  }
}

}  // namespace fpssim
