#include "runtime/navigation/link_pilot.hpp"

namespace fpssim {

float flight_time(float upward_speed, float rise, float gravity) {
  const float pull = max(gravity, 0.01F);
  return (upward_speed + std::sqrt(max(square(upward_speed) - 2 * pull * rise, 0))) / pull;
}

bool LinkPilot::has_left() const {
  switch (link.kind) {
    case LinkKind::jump: return motion.grounded == 0 && motion.velocity.z > 0;
    case LinkKind::launch:
      return distance(motion.velocity, link.effect) < 0.1F * length(link.effect);
    case LinkKind::teleport: return false;  // being sent ends the link
    case LinkKind::ladder: return std::fabs(motion.position.z - link.via.z) < 0.15F;
    case LinkKind::swim:
      return std::fabs(motion.position.z - link.via.z) < 0.3F &&
             length(horizontal(motion.position - link.via)) < 2 * body.radius;
    default: return motion.grounded == 0;
  }
}

bool LinkPilot::has_arrived(LinkStage stage, float elapsed) const {
  if (stage != LinkStage::onward && link.kind != LinkKind::walk) return false;
  const Vec3 past = motion.position - link.end;
  if (motion.grounded == 0 || motion.sliding != 0 || elapsed < link.coast ||
      std::fabs(past.z) > 0.5F * body.height)
    return false;
  const bool has_overshot = dot(horizontal(past), link.end - link.start) > 0;
  return length(horizontal(past)) <= (has_overshot ? 3 : 0.5F) * body.radius;
}

bool LinkPilot::has_fallen_short(LinkStage stage, float elapsed) const {
  return stage == LinkStage::onward && link.kind != LinkKind::swim && elapsed >= link.coast &&
         motion.velocity.z <= 0 && motion.position.z < link.end.z - body.height;
}

Vec3 LinkPilot::wish(LinkStage stage, float elapsed) const {
  if (is_through_medium(link.kind)) return wish_in_medium(stage);
  if (stage == LinkStage::run_up)
    return shortened_to(horizontal(link.via - motion.position) / dt, link.speed);
  if (elapsed < link.coast) return {};
  return motion.grounded != 0 ? wish_to_stop_at(link.end) : wish_in_flight();
}

bool LinkPilot::jumps(LinkStage stage) const {
  const Vec3 next = motion.position + motion.velocity * dt;
  return stage == LinkStage::run_up && motion.grounded != 0 &&
         dot(next - link.start, normalized(horizontal(link.via - link.start))) >= link.takeoff;
}

Vec3 LinkPilot::wish_to_stop_at(Vec3 point) const {
  const Vec3 way = horizontal(point - motion.position);
  return shortened_to(way / (2 * dt), min(gait.speed, std::sqrt(gait.acceleration * length(way))));
}

// It comes to the end from a little above, and settles once it is over it.
Vec3 LinkPilot::wish_in_medium(LinkStage stage) const {
  const bool is_onward = stage == LinkStage::onward;
  const Vec3 aim = is_onward ? link.end + vertical(0.15F) : link.via;
  const Vec3 way = aim - motion.position;
  const bool settles = is_onward && way.z < body.max_step_height + 0.15F &&
                       (motion.grounded != 0 || length(horizontal(way)) < body.radius);
  const float rise = settles ? -1 : clamp(way.z / 0.2F, -1, 1);
  return wish_to_stop_at(aim) + vertical((rise != 0 ? rise : 1e-3F) * gait.speed);
}

Vec3 LinkPilot::wish_in_flight() const {
  const float time = flight_time(motion.velocity.z, link.end.z - motion.position.z, gait.gravity);
  const Vec3 wanted = horizontal(link.end - motion.position) / max(time, 4 * dt);
  const float pace = dot(motion.velocity, normalized(wanted));
  if (pace > gait.speed && pace <= length(wanted)) return {};
  const Vec3 wish = shortened_to(wanted, gait.speed);
  // A body that flies faster than it walks is slowed only by pressing against its flight.
  const Vec3 velocity = horizontal(motion.velocity);
  return length(velocity) > 1.001F * gait.speed ? normalized(wish - velocity) * gait.speed : wish;
}

}  // namespace fpssim
