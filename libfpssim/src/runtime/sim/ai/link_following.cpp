
#include "runtime/sim/ai/link_following.hpp"

#include "runtime/navigation/link_pilot.hpp"
#include "runtime/sim/ai/rows.hpp"
#include "runtime/sim/space/media_queries.hpp"
#include "runtime/sim/space/navmeshes.hpp"

namespace fpssim {
namespace {

class Crossing {
 public:
  // Nothing if the route's link is not one that the body's navmesh and the level have.
  static std::optional<Crossing> of(const Sim& sim, uint32_t slot) {
    const uint32_t number = sim.route(slot).link;
    const Navmesh* navmesh = number != no_link ? navmesh_of(sim, slot) : nullptr;
    if (navmesh == nullptr || number > navmesh->links.all.size()) return std::nullopt;
    const Link& link = navmesh->links.at(number);
    if (link.kind == LinkKind::lift && link.platform >= sim.objects().platforms.size())
      return std::nullopt;
    return Crossing(sim, slot, link, navmesh->body);
  }

  float approach() {
    if (is_lined_up()) begin(LinkStage::run_up);
    return length(pilot().wish_to_stop_at(link_.start)) / max(gait_.speed, 0.01F);
  }

  std::optional<Heading> follow() {
    if (link_.kind == LinkKind::lift) return ride();
    if (stage() == LinkStage::run_up && pilot().has_left()) begin(LinkStage::onward);
    if (pilot().has_arrived(stage(), elapsed())) return finish(false);
    const bool is_late = elapsed() > 1.5F * link_.seconds + 0.5F;
    if (motion_.grounded != 0 && (is_late || pilot().has_fallen_short(stage(), elapsed())))
      return finish(true);
    if (is_late && is_held_by_medium(sim_, slot_)) return finish(true);
    return heading(pilot().wish(stage(), elapsed()), pilot().jumps(stage()));
  }

 private:
  Crossing(const Sim& sim, uint32_t slot, const Link& link, const NavBody& body)
      : sim_(sim),
        slot_(slot),
        link_(link),
        body_(body),
        gait_(gait_of(sim.params(slot), sim.rules())),
        motion_(sim.actor(slot).motion),
        route_(ai::route(sim, slot)) {}

  LinkPilot pilot() const { return {link_, body_, gait_, motion_, sim_.model.dt}; }
  LinkStage stage() const { return static_cast<LinkStage>(route_.link_stage); }
  float elapsed() const {
    return static_cast<float>(sim_.now() - route_.link_stage_at) * sim_.model.dt;
  }

  void begin(LinkStage stage) {
    route_.link_stage = static_cast<uint8_t>(stage);
    route_.link_stage_at = sim_.now();
  }

  std::nullopt_t finish(bool has_missed) {
    const uint16_t missed = has_missed ? route_.link : route_.missed_link;
    route_ = {};
    route_.missed_link = missed;
    return std::nullopt;
  }

  Heading heading(Vec3 wish, bool jump = false) const {
    const Vec3 share = wish / max(gait_.speed, 0.01F);
    return {.move = shortened_to(horizontal(share), 1) + vertical(share.z), .jump = jump};
  }

  // The link was tried from a standing start, and any speed along it does no harm.
  bool is_lined_up() const {
    const Vec3 offset = link_.start - motion_.position;
    const float slack =
        (0.3F + static_cast<float>(std::min<int>(route_.setbacks, 3))) * body_.radius;
    const Vec3 way = normalized(horizontal(link_.via - link_.start));
    const Vec3 velocity = horizontal(motion_.velocity);
    const Vec3 astray = velocity - way * clamp(dot(velocity, way), 0, link_.speed);
    // With no run-up, a drift has to be stopped in the air.
    const float grip = link_.takeoff < body_.radius
                           ? min(gait_.air_acceleration, gait_.acceleration)
                           : gait_.acceleration;
    return motion_.grounded != 0 && length(horizontal(offset)) <= slack &&
           std::fabs(offset.z) < 0.5F * body_.height &&
           length_squared(astray) <= max(grip * 0.5F * body_.radius, 0.1F);
  }

  const PlatformSpec& lift() const { return sim_.objects().platforms[link_.platform]; }
  const Platform& platform() const { return sim_.state.rows<Platform>()[link_.platform]; }

  // Whether the deck will be at a stop, or within a step past it, when the body gets to its rim.
  // That takes `lead` seconds from `from`. With `calls`, any deck that rests there will do.
  bool is_in_time(Vec3 stop, Vec3 from, float lead, bool calls) const {
    const float speed = lift().params.speed;
    const float dt = sim_.model.dt;
    const float walked = length(horizontal(motion_.position - from));
    const float to_rim = max(lead - walked / max(gait_.speed, 0.01F), 0);
    const float away = distance(platform().offset, stop) / speed;
    const float grace = max(body_.max_step_height, 0.05F) / speed;
    if (distance(lift().waypoints[platform().waypoint], stop) > 0.01F)
      return away + to_rim <= grace;
    if (platform().moving != 0) return away <= to_rim + 2 * dt;
    const uint32_t ticks_left = std::max(platform().leaves_at, sim_.now()) - sim_.now();
    const bool has_just_come = static_cast<int64_t>(ticks_left) + 2 >= lift().params.wait;
    // From its start, it has still to gather speed.
    const float spare = walked > body_.radius ? grace : 0;
    return calls || has_just_come || to_rim <= static_cast<float>(ticks_left) * dt + spare;
  }

  std::optional<Heading> ride() {
    const bool is_aboard = motion_.ground == lift().id;
    const Vec3 deck = link_.via + (platform().offset - link_.effect);
    if (stage() == LinkStage::run_up && is_aboard) begin(LinkStage::riding);
    if (stage() != LinkStage::run_up && is_aboard) {
      // One who has missed its stop stays on for another round.
      const LinkStage wanted = is_in_time(link_.effect + link_.ride, deck, link_.exit_lead, false)
                                   ? LinkStage::onward
                                   : LinkStage::riding;
      if (wanted != stage()) begin(wanted);
    }
    if (pilot().has_arrived(stage(), elapsed())) return finish(false);

    const float patience =
        stage() == LinkStage::onward
            ? 1 + 2 * distance(link_.via + link_.ride, link_.end) / max(gait_.speed, 0.01F)
            : 3 * link_.seconds + 2;
    const bool has_fallen_off = stage() == LinkStage::riding && !is_aboard &&
                                motion_.position.z < deck.z - 0.5F * body_.height;
    if (motion_.grounded != 0 && (has_fallen_off || elapsed() > patience)) return finish(true);

    Vec3 aim = stage() == LinkStage::onward ? link_.end : deck;
    if (stage() == LinkStage::run_up) {
      const bool calls = lift().params.trigger != PlatformTrigger::always;
      aim =
          is_in_time(link_.effect, link_.start, link_.board_lead, calls) ? link_.via : link_.start;
    }
    const bool is_there = length(horizontal(aim - motion_.position)) < 0.25F * body_.radius;
    return heading(is_there ? Vec3{} : pilot().wish_to_stop_at(aim));
  }

  const Sim& sim_;
  uint32_t slot_;
  const Link& link_;
  const NavBody& body_;
  Gait gait_;
  const Motion& motion_;
  Route& route_;
};

}  // namespace

float approach_link(const Sim& sim, uint32_t slot) {
  if (std::optional<Crossing> crossing = Crossing::of(sim, slot)) return crossing->approach();
  ai::route(sim, slot).link = no_link;
  return 1;
}

bool is_about_to_link(const SimView& sim, uint32_t slot) {
  const Route& route = sim.route(slot);
  if (route.link == no_link || route.next + 1 != route.count) return false;
  const MovementParams& movement = sim.params(slot).movement;
  return distance(route.corners.at(route.next), sim.actor(slot).motion.position) *
             movement.acceleration <
         square(movement.run_speed);
}

std::optional<Heading> follow_link(const Sim& sim, uint32_t slot) {
  if (!is_on_link(sim.route(slot))) return std::nullopt;
  if (std::optional<Crossing> crossing = Crossing::of(sim, slot)) return crossing->follow();
  ai::route(sim, slot) = {};
  return std::nullopt;
}

void forget_route(const Sim& sim, uint32_t slot) {
  if (!is_on_link(sim.route(slot))) ai::route(sim, slot) = {};
}

}  // namespace fpssim
