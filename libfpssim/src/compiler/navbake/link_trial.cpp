
#include "compiler/navbake/link_trial.hpp"

#include "runtime/motion/controller.hpp"
#include "runtime/motion/quake_drive.hpp"
#include "runtime/navigation/link_pilot.hpp"

namespace fpssim {
namespace {

// The controller covers the same ground at any tick rate.
constexpr float dt = 1.0F / 60;
constexpr float longest_flight = 10;
// A body that only just makes it in a trial would often miss in play.
constexpr float trial_effort = 0.95F;

}  // namespace

LinkTrial::LinkTrial(const LinkSource& source, const NavBody& body)
    : source_(source),
      body_(body),
      obstacles_{.level = &source.level, .slop = source.slop},
      scratch_(source.level.triangles().size(), 0, arena_),
      is_inside_(source.zones.size()) {}

bool LinkTrial::place(Vec3 feet) {
  motion_ = {.position = feet};
  if (!settle_body(source_.params, motion_, 1.05F * body_.radius, body_.radius, obstacles_,
                   scratch_))
    return false;
  for (size_t i = 0; i < is_inside_.size(); ++i) {
    const NavZone& zone = source_.zones[i];
    is_inside_[i] = zone.kind == NavZone::Kind::teleport && zone.touches(shape());
  }
  return true;
}

// By the rules of sim/zones.cpp.
bool LinkTrial::apply_zones(Vec3 moved, bool may_be_sent) {
  was_sent_ = false;
  for (size_t i = 0; i < is_inside_.size(); ++i) {
    const NavZone& zone = source_.zones[i];
    const bool was_inside = is_inside_[i];
    is_inside_[i] = zone.touches(shape(), was_inside ? Vec3{} : moved);
    if (!is_inside_[i]) continue;
    if (was_inside && (zone.kind == NavZone::Kind::teleport || motion_.grounded == 0)) continue;
    if (zone.kind == NavZone::Kind::forbidden || !may_be_sent) return false;
    was_sent_ = true;
    if (zone.kind == NavZone::Kind::teleport) {
      has_teleported_ = true;
      return place(zone.effect);
    }
    motion_.velocity = {};
    push_body(motion_, zone.effect);
  }
  return true;
}

bool LinkTrial::step(Vec3 wish, bool jump, bool may_be_sent) {
  const Vec3 before = motion_.position;
  const MovementParams& movement = source_.params.movement;
  if (movement.mode == MovementMode::quake) {
    const bool grounded = motion_.grounded != 0 && !jump;
    wish = quake_wish_for(movement,
                          grounded ? off_ground(motion_.velocity) : horizontal(motion_.velocity),
                          wish, grounded, trial_effort * movement.walk_speed, dt);
  }
  const MoveRequest request{wish != Vec3{} ? Wish(wish) : std::nullopt, jump, source_.gait.gravity,
                            dt};
  move_body(source_.params, motion_, request, obstacles_, scratch_);
  time_ += dt;
  return motion_.position.z > source_.level.bounds().low.z - 50 &&
         apply_zones(motion_.position - before, may_be_sent);
}

bool LinkTrial::run_up(const Link& link) {
  const float most_seconds = 2 + distance(link.start, link.via) / link.speed;
  time_ = 0;
  has_teleported_ = false;
  if (!place(link.start)) return false;
  const LinkPilot pilot{link, body_, source_.gait, motion_, dt};
  const bool enters_zone = link.kind == LinkKind::launch || link.kind == LinkKind::teleport;
  for (int still = 0; time_ < most_seconds && still < 6;) {
    const Vec3 before = motion_.position;
    if (!step(pilot.wish(LinkStage::run_up, 0) * trial_effort, pilot.jumps(LinkStage::run_up),
              enters_zone))
      return false;
    if (has_teleported_) return link.kind == LinkKind::teleport;
    if (pilot.has_left()) return was_sent_ == enters_zone;
    if (was_sent_) return false;
    if (pilot.has_arrived(LinkStage::run_up, 0)) return true;
    still = distance(before, motion_.position) < 0.1F * link.speed * dt ? still + 1 : 0;
  }
  return false;
}

bool LinkTrial::comes_to_rest() {
  const float until = time_ + 1;
  while (time_ < until && length(motion_.velocity) > 0.25F * source_.gait.speed) {
    if (!step({}, false, false) || motion_.grounded == 0) return false;
  }
  return true;
}

std::optional<float> LinkTrial::travel(const Link& link) {
  if (!run_up(link)) return std::nullopt;
  Gait gait = source_.gait;
  gait.speed *= trial_effort;
  const LinkPilot pilot{link, body_, gait, motion_, dt};
  const float left_at = time_;
  const float longest_walk = 0.5F + 10 * body_.radius / gait.speed;
  for (int grounded = 0; !pilot.has_arrived(LinkStage::onward, time_ - left_at);) {
    const float elapsed = time_ - left_at;
    grounded += motion_.grounded;
    if (elapsed > longest_flight || static_cast<float>(grounded) * dt > longest_walk + link.coast ||
        pilot.has_fallen_short(LinkStage::onward, elapsed) ||
        !step(pilot.wish(LinkStage::onward, elapsed), false, elapsed < link.coast) ||
        has_teleported_)
      return std::nullopt;
  }
  const float seconds = time_;
  return comes_to_rest() ? std::optional(seconds) : std::nullopt;
}

std::optional<FreeFlight> LinkTrial::fly_freely(const Link& link) {
  if (!run_up(link)) return std::nullopt;
  FreeFlight flight{motion_};
  const float left_at = time_;
  while (time_ - left_at < longest_flight && step({}, false, true)) {
    if (was_sent_) {
      flight = {motion_, time_ - left_at};
    } else if (motion_.grounded != 0 && motion_.sliding == 0) {
      flight.landing = motion_.position;
      break;
    }
  }
  flight.is_steerable = !has_teleported_;
  flight.seconds = time_;
  return flight;
}

}  // namespace fpssim
