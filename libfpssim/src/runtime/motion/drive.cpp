#include "runtime/motion/drive.hpp"

#include "runtime/math/functions.hpp"
#include "runtime/motion/quake_drive.hpp"

namespace fpssim {
namespace {

constexpr float stopping_speed = 0.02F;

FPSSIM_INLINE Travel accelerate(Vec3 velocity, Vec3 wish, float acceleration, float dt) {
  const Vec3 change = wish - velocity;
  const float needed = length(change);
  const float possible = acceleration * dt;
  if (needed <= possible) {
    const float time = needed > 0 ? needed / acceleration : 0;
    return {wish * dt - change * (0.5F * time), wish};
  }
  const Vec3 gained = change * (possible / needed);
  return {(velocity + gained * 0.5F) * dt, velocity + gained};
}

Travel damp(Vec3 velocity, float damping, float dt) {
  if (velocity == Vec3{}) return {};
  const Vec3 left = velocity * decay(damping * dt);
  // Flushed long before it would become denormal, which is slow.
  return {velocity * (dt * mean_decay(damping * dt)),
          length_squared(left) < 1e-12F ? Vec3{} : left};
}

Travel thrust(Vec3 velocity, Vec3 acceleration, float drag, float dt) {
  const float x = drag * dt;
  const float mean = mean_decay(x);
  const float half = x < 0.05F ? 0.5F - x * (1.0F / 6 - x * (1.0F / 24)) : (1 - mean) / x;
  const Travel coasting = damp(velocity, drag, dt);
  return {coasting.move + acceleration * (dt * dt * half),
          coasting.velocity + acceleration * (dt * mean)};
}

FPSSIM_INLINE Travel drive(const MovementParams& movement, Vec3 velocity, const Wish& wish,
                           float acceleration, float damping, float dt) {
  if (movement.mode == MovementMode::thrust) {
    return thrust(velocity, wish.value_or(Vec3{}), movement.drag, dt);
  }
  return wish ? accelerate(velocity, *wish, acceleration, dt) : damp(velocity, damping, dt);
}

// Faster than it can go by itself, a body is turned or slowed only by a wish that it lacks speed
// toward, and gains no speed.
Travel steer(const MovementParams& movement, Vec3 velocity, Vec3 wish, float own_speed, float dt) {
  const Vec3 way = normalized(wish);
  const float lacking = length(wish) - dot(velocity, way);
  const float speed = length(velocity);
  if (lacking > 0) {
    const Travel travel =
        accelerate(velocity, velocity + way * lacking, movement.air_acceleration, dt);
    return {shortened_to(travel.move, speed * dt), shortened_to(travel.velocity, speed)};
  }
  const Travel coasting = damp(velocity, movement.air_damping, dt);
  if (length_squared(coasting.velocity) >= square(own_speed)) return coasting;
  const Vec3 held = velocity * (own_speed / speed);
  return {held * dt, held};
}

Travel drive_level_flight(const MovementParams& movement, Vec3 velocity, const Wish& wish,
                          bool crouched, float dt) {
  if (movement.mode == MovementMode::quake) return quake_in_air(movement, velocity, wish, dt);
  if (wish && movement.mode == MovementMode::walk) {
    const float own_speed =
        max(length(*wish), crouched ? movement.crouch_speed : movement.walk_speed);
    // Rounding leaves a body at full speed a little over it.
    if (length_squared(velocity) > square(1.001F * own_speed))
      return steer(movement, velocity, *wish, own_speed, dt);
  }
  return drive(movement, velocity, wish, movement.air_acceleration, movement.air_damping, dt);
}

}  // namespace

Travel drive_on_ground(const MovementParams& movement, Vec3 velocity, const Wish& wish, float dt) {
  if (movement.mode == MovementMode::quake)
    return quake_on_ground(movement, velocity, wish, WaterLevel::dry, dt);
  Travel travel = drive(movement, velocity, wish, movement.acceleration, movement.damping, dt);
  if (!wish && length_squared(travel.velocity) < square(stopping_speed)) travel.velocity = {};
  return travel;
}

Travel drive_in_air(const MovementParams& movement, Vec3 velocity, const Wish& wish, bool crouched,
                    float gravity, float dt) {
  Travel travel = drive_level_flight(movement, horizontal(velocity), wish, crouched, dt);
  travel.velocity.z = velocity.z - gravity * dt;
  travel.move.z = (velocity.z + travel.velocity.z) * 0.5F * dt;
  return travel;
}

Travel drive_against_drag(Vec3 velocity, Vec3 wish, float drag, float dt) {
  Travel travel = damp(velocity - wish, drag, dt);
  if (length_squared(travel.velocity) < square(stopping_speed)) travel.velocity = {};
  return {travel.move + wish * dt, travel.velocity + wish};
}

Travel drive_on_slide(const MovementParams& movement, Vec3 velocity, const Wish& wish, Vec3 normal,
                      float gravity, float dt) {
  const float sine = length(horizontal(normal));
  const Vec3 downhill = normalized(horizontal(normal), {1, 0, 0});
  const Vec3 fall_line = downhill * normal.z - vertical(sine);
  const Vec3 across = cross(unit_z, downhill);

  // In the slope's own frame: x down the fall line, y across it.
  Wish own_wish;
  if (wish) {
    const Vec3 part{max(dot(*wish, downhill), 0), dot(*wish, across), 0};
    if (length_squared(part) > 1e-6F * length_squared(*wish)) own_wish = part;
  }
  const float falling = max(dot(velocity, fall_line), 0);
  const float angle = atan2_degrees(sine, normal.z);
  Travel own;
  if (movement.slope_sliding && angle > movement.max_static_angle) {
    const float span = max(movement.max_slope_angle - movement.max_static_angle, 1e-3F);
    const float share = min((angle - movement.max_static_angle) / span, 1);
    const float speed =
        movement.min_slide_speed + (movement.max_slide_speed - movement.min_slide_speed) * share;
    own = drive_on_ground(movement, {max(falling - speed, 0), dot(velocity, across), 0}, own_wish,
                          dt);
    own.move.x += speed * dt;
    own.velocity.x += speed;
  } else {
    own = drive_on_ground(movement, {0, dot(velocity, across), 0}, own_wish, dt);
    own.velocity.x = falling + max(gravity * (sine - movement.friction * normal.z), 0) * dt;
    own.move.x = (falling + own.velocity.x) * 0.5F * dt;
  }
  return {fall_line * own.move.x + across * own.move.y,
          fall_line * own.velocity.x + across * own.velocity.y};
}

}  // namespace fpssim
