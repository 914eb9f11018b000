
#include "runtime/sim/ai/link_following.hpp"

#include "runtime/navigation/link_pilot.hpp"
#include "runtime/sim/ai/rows.hpp"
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
    return heading(pilot().wish(stage(), elapsed()), pilot().jumps(stage()));
  }

 private:
  Crossing(const Sim& sim, uint32_t slot, const Link& link, const NavBody& body)
      : sim_(sim),
        link_(link),
        body_(body),
        gait_(gait_of(sim.params(slot), sim.model.rules)),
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
    return {.move = shortened_to(wish / max(gait_.speed, 0.01F), 1), .jump = jump};
  }

  // The link was tried from a standing start, and any speed along it does no harm.
  bool is_lined_up() const {
    const Vec3 offset = link_.start - motion_.position;
    const float slack =
        (0.3F + static_cast<float>(std::min<int>(route_.setbacks, 3))) * body_.radius;
    const Vec3 way = normalized(horizontal(link_.via - link_.start));
    const Vec3 velocity = horizontal(motion_.velocity);
    const Vec3 astray = velocity - way * clamp(dot(velocity, way), 0, link_.speed);
    return motion_.grounded != 0 && length(horizontal(offset)) <= slack &&
           std::fabs(offset.z) < 0.5F * body_.height &&
           length_squared(astray) <= max(gait_.acceleration * 0.5F * body_.radius, 0.1F);
  }

  // Whether the deck is at a stop, or is about to be and can be stepped onto or off already.
  bool is_at(const Platform& platform, Vec3 stop) const {
    const Vec3 way = stop - platform.offset;
    return length(way) <=
               max(body_.max_step_height, 0.05F) + length(platform.velocity) * sim_.model.dt &&
           dot(way, platform.velocity) >= 0;
  }

  std::optional<Heading> ride() {
    const Platform& platform = sim_.state.rows<Platform>()[link_.platform];
    const bool is_aboard = motion_.ground == sim_.objects().platforms[link_.platform].id;
    const Vec3 deck = link_.via + (platform.offset - link_.effect);
    if (stage() == LinkStage::run_up && is_aboard) begin(LinkStage::riding);
    if (stage() == LinkStage::riding && is_at(platform, link_.effect + link_.ride))
      begin(LinkStage::onward);
    if (pilot().has_arrived(stage(), elapsed())) return finish(false);
    const float patience =
        stage() == LinkStage::onward
            ? 1 + 2 * distance(link_.via + link_.ride, link_.end) / max(gait_.speed, 0.01F)
            : 3 * link_.seconds + 2;
    const bool has_fallen_off = stage() == LinkStage::riding && !is_aboard &&
                                motion_.position.z < deck.z - 0.5F * body_.height;
    if (motion_.grounded != 0 && (has_fallen_off || elapsed() > patience)) return finish(true);
    const bool waits = stage() == LinkStage::run_up && !is_at(platform, link_.effect);
    const Vec3 aim = waits ? link_.start : stage() == LinkStage::onward ? link_.end : deck;
    const bool is_there = length(horizontal(aim - motion_.position)) < 0.25F * body_.radius;
    return heading(is_there ? Vec3{} : pilot().wish_to_stop_at(aim));
  }

  const Sim& sim_;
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
