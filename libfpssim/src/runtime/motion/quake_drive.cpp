#include "runtime/motion/quake_drive.hpp"

namespace fpssim {
namespace {

// m/s: one of the game's units a second.
constexpr float quake_least_speed = 1.0F / 32;

// `loss` is in m/s.
Vec3 slowed(Vec3 velocity, float loss) {
  const float speed = length(velocity);
  return speed < quake_least_speed ? Vec3{} : velocity * (max(speed - loss, 0) / speed);
}

float loss_on_ground(const MovementParams& movement, Vec3 velocity, float dt) {
  return movement.quake_friction * max(length(velocity), movement.quake_stop_speed) * dt;
}

float loss_in_water(const MovementParams& movement, Vec3 velocity, WaterLevel water, float dt) {
  const float share = static_cast<float>(water) / static_cast<float>(WaterLevel::eyes);
  return movement.water_drag * share * length(velocity) * dt;
}

// Only the part of the velocity along the wish is limited, which is what strafe jumps exploit.
Travel sped_up(Vec3 velocity, Vec3 wish, float factor, float dt) {
  const Vec3 way = normalized(wish);
  const float wished = length(wish);
  velocity += way * clamp(wished - dot(velocity, way), 0, factor * wished * dt);
  return {velocity * dt, velocity};
}

}  // namespace

Travel quake_on_ground(const MovementParams& movement, Vec3 velocity, const Wish& wish,
                       WaterLevel water, float dt) {
  const float loss =
      loss_on_ground(movement, velocity, dt) + loss_in_water(movement, velocity, water, dt);
  return sped_up(slowed(velocity, loss), wish.value_or(Vec3{}), movement.quake_acceleration, dt);
}

Travel quake_in_air(const MovementParams& movement, Vec3 velocity, const Wish& wish, float dt) {
  return sped_up(velocity, wish.value_or(Vec3{}), movement.quake_air_acceleration, dt);
}

Travel quake_in_water(const MovementParams& movement, Vec3 velocity, Vec3 wish, WaterLevel water,
                      float dt) {
  return sped_up(slowed(velocity, loss_in_water(movement, velocity, water, dt)), wish,
                 movement.quake_water_acceleration, dt);
}

Vec3 quake_wish_for(const MovementParams& movement, const Motion& motion, Vec3 wanted, bool jumps,
                    float pace, float dt) {
  const bool grounded = motion.grounded != 0 && !jumps;
  Vec3 velocity = grounded ? off_ground(motion.velocity) : horizontal(motion.velocity);
  // In the air, both modes coast with no wish, and keep a speed that is above their own.
  if (!grounded && (wanted == Vec3{} || length(velocity) > 1.001F * pace)) return wanted;
  if (grounded) velocity = slowed(velocity, loss_on_ground(movement, velocity, dt));
  const Vec3 change = wanted - velocity;
  const Vec3 way = normalized(change);
  const float factor = grounded ? movement.quake_acceleration : movement.quake_air_acceleration;
  return way * min(max(length(change) / max(factor * dt, 1e-6F), dot(wanted, way)), pace);
}

}  // namespace fpssim
