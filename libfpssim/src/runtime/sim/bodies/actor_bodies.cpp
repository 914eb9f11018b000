
#include "runtime/sim/bodies/actor_bodies.hpp"

#include "runtime/motion/controller.hpp"
#include "runtime/sim/bodies/rows.hpp"

namespace fpssim {

void start_body(const Sim& sim, uint32_t slot, const Motion& motion, Angles view) {
  bodies::body(sim, slot) = {motion};
  std::ranges::fill(bodies::past_poses(sim, slot), PastPose{});
  set_yaw(sim, slot, view.yaw);
  set_pitch(sim, slot, view.pitch);
  sim.scratch.grid.add(slot, motion.position, sideways_reach(sim.params(slot).body));
  const std::span<Animation> animations = bodies::animations(sim);
  if (!animations.empty())
    animations[slot] = {.weights = {sim.profile(slot).animated ? 1.0F : 0.0F}};
}

void put_body(const Sim& sim, uint32_t slot, const Motion& motion) {
  bodies::motion(sim, slot) = motion;
  sim.scratch.grid.put(slot, motion.position);
}

void refit_body(const Sim& sim, uint32_t slot) {
  Motion& motion = bodies::motion(sim, slot);
  motion.resting = 0;
  motion.open_floor = {};
  set_pitch(sim, slot, sim.actor(slot).pitch);
  // It knows how far each body reaches.
  sim.scratch.grid.deactivate();
}

void set_yaw(const Sim& sim, uint32_t slot, float yaw) {
  bodies::body(sim, slot).yaw = wrap_degrees(yaw);
}

void set_pitch(const Sim& sim, uint32_t slot, float pitch) {
  const BodyParams& body = sim.params(slot).body;
  bodies::body(sim, slot).pitch = clamp(pitch, body.min_pitch, body.max_pitch);
}

void push_actor(const Sim& sim, uint32_t slot, Vec3 change) {
  push_body(bodies::motion(sim, slot), change);
}

void throw_actor(const Sim& sim, uint32_t slot, Vec3 change, float seconds) {
  push_actor(sim, slot, change);
  if (sim.params(slot).movement.mode == MovementMode::quake || !sim.objects().media.empty())
    bodies::body(sim, slot).slip_ticks = static_cast<uint16_t>(sim.ticks(seconds));
}

void knock_back(const Sim& sim, uint32_t slot, Vec3 change) {
  if (sim.actor(slot).slip_ticks != 0) return push_actor(sim, slot, change);
  // Quake III gives 2 ms for each point of damage, which is a kick of 5/32 m/s.
  throw_actor(sim, slot, change, clamp(0.0128F * length(change), 0.05F, 0.2F));
}

void stop_actor(const Sim& sim, uint32_t slot) { bodies::motion(sim, slot).velocity = {}; }

bool press_use(const Sim& sim, uint32_t slot, bool is_held) {
  return std::exchange(bodies::body(sim, slot).use_held, is_held ? 1 : 0) == 0 && is_held;
}

void release_buttons(const Sim& sim, uint32_t slot) {
  bodies::body(sim, slot).jump_held = 0;
  bodies::body(sim, slot).use_held = 0;
}

}  // namespace fpssim
