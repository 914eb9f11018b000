// Links that ride a platform. They are checked with rays, since the trials know no moving things.
#include <algorithm>

#include "compiler/navbake/link_builder.hpp"

namespace fpssim {
namespace {

// Whether a straight walk between the deck's middle and the floor has room, and no gap to fall in.
bool is_gangway(const LinkBuilder& builder, const Bounds& deck, Vec3 floor) {
  const NavBody& body = builder.body;
  const Vec3 way = horizontal(centre(deck) - floor);
  const Vec3 side = normalized(cross(unit_z, way)) * body.radius;
  const Vec3 knee = horizontal(floor) + vertical(max(floor.z, deck.high.z) + body.max_step_height);
  const Vec3 head = floor + vertical(body.height - body.radius);
  for (const Vec3 from : {knee, knee + side, knee - side, head}) {
    if (!builder.is_clear(from, from + way)) return false;
  }
  const Bounds over_deck = grown(deck, {body.radius, body.radius, unlimited});
  const int strides = static_cast<int>(2 * length(way) / body.radius);
  for (int i = 1; i < strides; ++i) {
    const Vec3 at = floor + way * (static_cast<float>(i) / static_cast<float>(strides));
    if (contains(over_deck, at)) break;
    if (!builder.floor_at(at, body.max_step_height + 0.01F)) return false;
  }
  return true;
}

// One place to step on or off for each piece of the navmesh beside the deck. Each is clear of the
// platform, so that it can be waited at.
std::vector<Foothold> landings(const LinkBuilder& builder, const Bounds& deck, float lowest) {
  const NavBody& body = builder.body;
  const Bounds clear = grown(deck, {1.5F * body.radius, 1.5F * body.radius, unlimited});
  const Vec3 half = horizontal(extent(deck)) / 2 + horizontal(splat(3 * body.radius));
  std::vector<Foothold> found;
  for (const Vec3 out : {Vec3{half.x}, Vec3{-half.x}, Vec3{0, half.y}, Vec3{0, -half.y}}) {
    const Vec3 beside = centre(deck) + out;
    for (const uint32_t polygon : builder.polygons_near(beside, body.height)) {
      const std::optional<Foothold> floor = builder.on_floor(builder.nearest_on(polygon, beside));
      if (!floor) continue;
      const Vec3 gap = floor->position - beside;
      const auto is_joined = [&](const Foothold& other) {
        return builder.navmesh.are_connected(builder.spot_of(other), builder.spot_of(*floor));
      };
      if (gap.z <= body.max_step_height && gap.z >= lowest && length(gap) <= body.height &&
          !contains(clear, floor->position) && std::ranges::none_of(found, is_joined) &&
          is_gangway(builder, deck, floor->position))
        found.push_back(*floor);
    }
  }
  return found;
}

}  // namespace

void add_lift_links(LinkBuilder& builder, const NavLift& lift) {
  const NavBody& body = builder.body;
  const Vec3 head = centre(lift.deck) + vertical(body.height);
  if (!builder.is_clear(head, head + lift.ride)) return;
  const std::vector<Foothold> ends =
      landings(builder, shifted(lift.deck, lift.ride), -0.5F * body.height);
  for (const Foothold& start : landings(builder, lift.deck, -body.max_step_height)) {
    for (const Foothold& end : ends) {
      const Link link{.kind = LinkKind::lift,
                      .from = static_cast<uint16_t>(start.polygon),
                      .to = static_cast<uint16_t>(end.polygon),
                      .platform = lift.platform,
                      .start = start.position,
                      .via = centre(lift.deck),
                      .end = end.position,
                      .effect = lift.offset,
                      .ride = lift.ride,
                      .speed = builder.source.gait.speed,
                      .seconds = lift.seconds};
      if (builder.is_short_cut(start, end, cost_of(link))) builder.add(link);
    }
  }
}

}  // namespace fpssim
