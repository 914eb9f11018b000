#include "runtime/motion/strokes.hpp"

#include "runtime/motion/ground.hpp"
#include "runtime/motion/quake_drive.hpp"

namespace fpssim {
namespace {

// Metres. A body stops this far short of rising out of a medium, or it would bob in and out.
constexpr float freeboard = 0.02F;
// Metres by which a leap clears the bank.
constexpr float leap_margin = 0.1F;

Travel no_higher_than(Travel travel, float room) {
  if (travel.move.z < room || travel.move.z <= 0) return travel;
  travel.move.z = max(room, 0);
  travel.velocity.z = 0;
  return travel;
}

}  // namespace

float top_stroke_speed(const ActorParams& params, float gravity) {
  const MovementParams& movement = params.movement;
  const float leap = max(params.body.height, params.body.eye_height) + movement.climb_out_height;
  return max(movement.climb_speed, max(movement.swim_speed, movement.sink_speed) +
                                       std::sqrt(2 * gravity * (leap + leap_margin)));
}

// The one that it heads at most squarely, within 60 degrees. Another actor is no wall.
const Contact* Strokes::wall_ahead(Vec3 way) const {
  const Vec3 heading = normalized(horizontal(way));
  const Contact* wall = nullptr;
  float squarest = 0.5F;
  for (const Contact& contact : mover.scratch.at_start) {
    if (contact.normal.z >= mover.params.slopes.stand || contact.normal.z < -0.5F ||
        mover.around().owner(contact).actor != 0)
      continue;
    const float facing = -dot(heading, normalized(horizontal(contact.normal)));
    if (facing <= squarest) continue;
    squarest = facing;
    wall = &contact;
  }
  return wall;
}

bool Strokes::descends() const {
  return request.stroke.z < -0.5F * length(horizontal(request.stroke));
}

// A push at the wall behind a ladder becomes a climb along it. With a wall or without, only a
// stroke that leads well down descends, or the body would shake where the wall ends.
Vec3 Strokes::climbing_way(bool has_room) const {
  const bool descends = this->descends();
  Vec3 stroke = request.stroke;
  if (!descends) stroke.z = has_room ? max(stroke.z, 0) : 0;
  const Contact* wall = wall_ahead(stroke);
  if (wall == nullptr) return shortened_to(stroke, 1);
  const Vec3 outward = normalized(horizontal(wall->normal));
  const float push = -dot(stroke, outward);
  // At the top, the push steps onto the ledge.
  if (!descends && rim_of(mover, *wall, ground != nullptr ? *ground : level_ground_at(feet)))
    return ground != nullptr ? normalized(horizontal(stroke)) : shortened_to(stroke, 1);
  const Vec3 up_the_wall = normalized(unit_z - wall->normal * wall->normal.z);
  const float sense = descends ? -1 : has_room ? 1 : 0;
  const Vec3 climb = up_the_wall * (std::sqrt(square(push) + square(stroke.z)) * sense);
  // Nobody faces a ladder exactly, and a little askew must not lead off its side.
  const Vec3 aside = horizontal(stroke) + outward * push;
  return shortened_to(length(aside) > 0.6F * push ? climb + aside : climb, 1);
}

std::optional<Stroke> Strokes::climb(float top, float dt) const {
  const Vec3 way = climbing_way(true);
  const float room = top - freeboard - height();
  // Somebody who walks past with a raised eye stays on the ground.
  if (ground != nullptr && (way.z <= 0.5F * length(way) || room <= freeboard)) return std::nullopt;
  // A swimmer takes hold only to go up.
  if (immersion.swims() && way.z <= 0) return std::nullopt;
  const auto along = [&](Vec3 direction) {
    const Vec3 velocity = direction * movement().climb_speed;
    return Travel{velocity * dt, velocity};
  };
  const Vec3 aim = normalized(horizontal(request.stroke)) + vertical(descends() ? -1 : 1);
  const Travel travel = no_higher_than(along(way), room);
  if (way.z <= 0) return Stroke{travel, aim};
  // A leaning ladder ends overhead long before its top.
  const Vec3 above = motion.position + feet + travel.move + vertical(0.5F * freeboard);
  const bool has_room =
      travel.move.z > 1e-4F &&
      immersion_of(request.media, mover.params.body, above, motion.crouched != 0).ladder_top;
  if (!has_room && ground != nullptr) return std::nullopt;
  return Stroke{has_room ? travel : along(climbing_way(false)), aim, has_room};
}

// What lifts a swimmer with its eyes out of the water onto the bank that it pushes at.
std::optional<float> Strokes::leap_speed() const {
  const Contact* wall = wall_ahead(request.stroke);
  if (wall == nullptr || immersion.water == WaterLevel::eyes ||
      request.stroke.z < -0.9F * length(horizontal(request.stroke)))
    return std::nullopt;
  // The ladder would take it straight down again.
  if (immersion.ladder_top && descends()) return std::nullopt;
  const float step = step_limit(movement());
  const float highest = immersion.surface - motion.position.z + movement().climb_out_height;
  const std::optional<Vec3> rim =
      rim_of(mover, *wall, level_ground_at(horizontal(feet) + vertical(highest - step)));
  if (!rim || rim->z - feet.z <= step) return std::nullopt;
  const float speed = std::sqrt(2 * request.gravity * (rim->z - feet.z + leap_margin));
  return min(speed, top_stroke_speed(mover.params, request.gravity));
}

Travel Strokes::drive_in_water(Vec3 velocity, Vec3 wish, float dt) const {
  return movement().mode == MovementMode::quake
             ? quake_in_water(movement(), velocity, wish, immersion.water, dt)
             : drive_against_drag(velocity, wish, movement().water_drag, dt);
}

std::optional<Stroke> Strokes::swim(float dt) const {
  Vec3 way = request.stroke;
  if (request.floats) way.z = 1;
  const bool is_idle = way == Vec3{};
  const float room = immersion.surface - swim_depth(mover.params.body) - freeboard - height();
  // At the surface, all of its effort goes into swimming along.
  if (room < 0.5F * freeboard) way.z = min(way.z, 0);
  const std::optional<float> leap = leap_speed();
  if (ground != nullptr && !leap && (way.z <= 0 || dot(way, ground->normal) < 0.1F * length(way)))
    return std::nullopt;
  const Vec3 wish =
      is_idle ? vertical(-movement().sink_speed) : shortened_to(way, 1) * movement().swim_speed;
  Travel travel = drive_in_water(motion.velocity, wish, dt);
  if (leap) {
    travel.velocity.z = *leap - request.gravity * dt;
    travel.move.z = 0.5F * (*leap + travel.velocity.z) * dt;
    return Stroke{travel, {}};
  }
  const bool is_thrown = motion.velocity.z > 1.01F * movement().swim_speed;
  return Stroke{is_thrown ? travel : no_higher_than(travel, room), wish};
}

std::optional<Stroke> Strokes::stroke(float dt) const {
  if (immersion.ladder_top && can_hold_on(movement(), motion, request.slips)) {
    if (const auto climbed = climb(*immersion.ladder_top, dt)) return climbed;
  }
  return immersion.swims() ? swim(dt) : std::nullopt;
}

Travel Strokes::along_bottom(float dt) const {
  const Vec3 wish = shortened_to(horizontal(request.stroke), 1) * movement().swim_speed;
  return drive_in_water(off_ground(motion.velocity), wish, dt);
}

// Where it wishes to go, unless that is into a wall.
Vec3 Strokes::push_off() const {
  Vec3 way = normalized(horizontal(request.stroke));
  for (const Contact& contact : mover.scratch.at_start) {
    if (std::fabs(contact.normal.z) < 0.5F && dot(way, contact.normal) <= 0)
      way = normalized(horizontal(contact.normal));
  }
  return way * movement().walk_speed + vertical(min(movement().jump_speed, movement().climb_speed));
}

}  // namespace fpssim
