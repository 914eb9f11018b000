
#include "compiler/navbake/link_trial.hpp"

#include <algorithm>

#include "runtime/motion/controller.hpp"
#include "runtime/motion/quake_drive.hpp"
#include "runtime/navigation/link_pilot.hpp"

namespace fpssim {
namespace {

// The controller covers the same ground at any tick rate.
constexpr float dt = 1.0F / 60;
constexpr float longest_flight = 10;
// As a share of a breath; a walker may have used half of it before.
constexpr float longest_dive = 0.45F;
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
    if (zone.kind == NavZone::Kind::teleport) return teleport(zone, moved);
    motion_.velocity = {};
    push_body(motion_, zone.effect);
  }
  return true;
}

bool LinkTrial::teleport(const NavZone& zone, Vec3 moved) {
  has_teleported_ = true;
  if (zone.exits.size() > 1 && &zone != entered_) return false;
  const NavZone::Exit& exit = zone.exits[&zone == entered_ ? exit_ : 0];
  if (!place(exit.position)) return false;
  if (zone.exit_speed > 0) {
    push_body(motion_, exit.heading.value_or(normalized(horizontal(moved))) * zone.exit_speed);
    slips_until_ = time_ + exit_slip;
  }
  return true;
}

// As a brain would ask for it; see sim/ai/locomotion.cpp.
MoveRequest LinkTrial::request_for(Vec3 wish, bool jump) {
  const ActorParams& params = source_.params;
  const float speed = source_.gait.speed;
  MoveRequest request{horizontal(wish), jump, source_.gait.gravity, dt, time_ < slips_until_};
  media_.clear();
  if (!source_.media.empty()) {
    const Bounds reach = stroke_reach(params, motion_, request);
    std::ranges::copy_if(source_.media, std::back_inserter(media_),
                         [&](const Medium& medium) { return overlaps(medium.bounds, reach); });
  }
  request.media = media_;
  request.stroke = horizontal(wish) / speed + vertical(wish.z != 0 ? wish.z / speed : -1);
  const Vec3 level = params.movement.mode == MovementMode::quake
                         ? quake_wish_for(params.movement, motion_, horizontal(wish), jump,
                                          trial_effort * speed, dt)
                         : horizontal(wish);
  request.wish = level != Vec3{} ? Wish(level) : std::nullopt;
  return request;
}

bool LinkTrial::step(Vec3 wish, bool jump, bool may_be_sent) {
  const Vec3 before = motion_.position;
  move_body(source_.params, motion_, request_for(wish, jump), obstacles_, scratch_);
  time_ += dt;
  const bool is_under =
      immersion_of(media_, source_.params.body, motion_.position, false).water == WaterLevel::eyes;
  time_under_ = is_under ? time_under_ + dt : 0;
  return motion_.position.z > source_.level.bounds().low.z - 50 &&
         time_under_ <= longest_dive * source_.breath &&
         apply_zones(motion_.position - before, may_be_sent);
}

std::optional<Vec3> LinkTrial::room_near(Vec3 feet) {
  Motion motion{.position = feet};
  if (!settle_body(source_.params, motion, 1.05F * body_.radius, 0, obstacles_, scratch_))
    return std::nullopt;
  return motion.position;
}

bool LinkTrial::run_up(const Link& link) {
  const float most_seconds =
      2 + distance(link.start, link.via) / link.speed * (is_through_medium(link.kind) ? 1.5F : 1);
  time_ = slips_until_ = time_under_ = 0;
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
  entered_ = nullptr;
  if (!run_up(link)) return std::nullopt;
  Gait gait = source_.gait;
  gait.speed *= trial_effort;
  const LinkPilot pilot{link, body_, gait, motion_, dt};
  const float left_at = time_;
  const float longest_walk =
      (is_through_medium(link.kind) ? 2 : 0.5F) + 10 * body_.radius / gait.speed;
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

std::optional<FreeFlight> LinkTrial::fly_freely(const Link& link, const NavZone& zone,
                                                size_t exit) {
  entered_ = &zone;
  exit_ = exit;
  if (!run_up(link)) return std::nullopt;
  FreeFlight flight{motion_};
  const float left_at = time_;
  const auto is_thrown_out = [&] {
    return slips_until_ > 0 && length(motion_.velocity) > 0.25F * source_.gait.speed;
  };
  while (time_ - left_at < longest_flight && step({}, false, true)) {
    if (was_sent_) {
      flight = {motion_, time_ - left_at};
    } else if (motion_.grounded != 0 && motion_.sliding == 0 && !is_thrown_out()) {
      flight.landing = motion_.position;
      break;
    }
  }
  flight.is_steerable = !has_teleported_;
  flight.seconds = time_;
  return flight;
}

}  // namespace fpssim
