// Links up and down ladders, and into, out of and across water.
#include <algorithm>

#include "compiler/navbake/link_builder.hpp"

namespace fpssim {
namespace {

// Tries a link, unless there is already a way that is about as short. False if a trial failed.
bool offer(LinkBuilder& builder, Link link, const Foothold& from, const Foothold& to) {
  link.from = from.polygon;
  link.to = to.polygon;
  link.start = from.position;
  link.end = to.position;
  return !builder.is_short_cut(from, to, cost_of(link)) || builder.try_link(link);
}

Link link_through(const LinkBuilder& builder, const Medium& medium, Vec3 via) {
  const MovementParams& movement = builder.source.params.movement;
  const bool climbs = medium.kind == Medium::Kind::ladder;
  return {.kind = climbs ? LinkKind::ladder : LinkKind::swim,
          .platform = medium.zone,
          .via = via,
          .effect = vertical(climbs ? 0 : movement.climb_out_height),
          .speed = climbs ? movement.climb_speed : movement.swim_speed};
}

class Ladder {
 public:
  Ladder(LinkBuilder& builder, const Medium& ladder)
      : builder_(builder), body_(builder.body), ladder_(ladder), bounds_(ladder.bounds) {}

  void add_links(std::span<const BorderPoint> borders) {
    int failures_left = 32;
    for (const BorderPoint& top : ledges(borders)) {
      const std::optional<Vec3> column = column_under(top);
      if (!column) continue;
      for (const Foothold& foot : feet_under(top, *column)) {
        const float highest = min(top.position.z + 0.1F, bounds_.high.z);
        const Link up = link_through(builder_, ladder_, *column + vertical(highest));
        const Link down = link_through(builder_, ladder_, *column + vertical(foot.position.z));
        failures_left -= offer(builder_, up, foot, top) ? 0 : 1;
        failures_left -= offer(builder_, down, top, foot) ? 0 : 1;
        if (failures_left <= 0) return;
      }
    }
  }

 private:
  // On a narrow ladder, its middle.
  Vec3 nearest_to(Vec3 point) const {
    const Vec3 half = max(extent(bounds_) * 0.5F - splat(body_.radius), Vec3{});
    return horizontal(min(max(point, centre(bounds_) - half), centre(bounds_) + half));
  }
  float distance_to(Vec3 point) const { return distance(horizontal(point), nearest_to(point)); }

  // The nearest first.
  std::vector<BorderPoint> ledges(std::span<const BorderPoint> borders) const {
    std::vector<BorderPoint> found;
    for (const BorderPoint& border : borders) {
      const float z = border.position.z;
      if (z > bounds_.low.z + body_.max_step_height && z < bounds_.high.z + body_.max_step_height &&
          distance_to(border.position) < 3 * body_.radius + body_.height)
        found.push_back(border);
    }
    std::ranges::stable_sort(found, {},
                             [&](const BorderPoint& each) { return distance_to(each.position); });
    return found;
  }

  // Seen from above, where a body hangs a little clear of the wall below this ledge.
  std::optional<Vec3> column_under(const BorderPoint& top) const {
    const Vec3 below = vertical(top.position.z - body_.max_step_height - body_.radius);
    for (const float share : {0.0F, 1.0F, 2.0F, 3.0F}) {
      const Vec3 wanted = nearest_to(top.position) + top.outward * (share * body_.radius) + below;
      const std::optional<Vec3> hanging = builder_.trial.room_near(wanted);
      if (!hanging ||
          !builder_.is_clear(*hanging + vertical(body_.radius),
                             horizontal(*hanging) + vertical(top.position.z + body_.radius)))
        continue;
      return horizontal(*hanging) + normalized(horizontal(*hanging - wanted), top.outward) * 0.05F;
    }
    return std::nullopt;
  }

  // The nearest on each storey.
  std::vector<Foothold> feet_under(const Foothold& top, Vec3 column) const {
    const float reach = 3 * body_.radius + length(horizontal(extent(bounds_)));
    const bool ends_in_water =
        water_surface(builder_.source.media, column + vertical(bounds_.low.z)).has_value();
    std::vector<Foothold> near;
    for (const uint32_t polygon : builder_.polygons_near(column, reach)) {
      const std::optional<Foothold> foot = builder_.on_floor(builder_.nearest_on(polygon, column));
      if (foot && foot->position.z < top.position.z - body_.max_step_height &&
          (ends_in_water || foot->position.z > bounds_.low.z - body_.height) &&
          distance(horizontal(foot->position), column) < reach)
        near.push_back(*foot);
    }
    std::ranges::stable_sort(near, {}, [&](const Foothold& foot) {
      return distance(horizontal(foot.position), column);
    });
    std::vector<Foothold> found;
    for (const Foothold& foot : near) {
      const auto is_beside = [&](const Foothold& other) {
        return std::fabs(other.position.z - foot.position.z) < body_.height;
      };
      if (std::ranges::count_if(found, is_beside) < 2) found.push_back(foot);
    }
    return found;
  }

  LinkBuilder& builder_;
  const NavBody& body_;
  const Medium& ladder_;
  const Bounds& bounds_;
};

// A border of the navmesh from which a swimmer can start.
struct Bank {
  BorderPoint edge;
  const Medium* water;
  Vec3 afloat;  // where a swimmer is beside it: at the surface, or level with a sunken ledge
  bool is_sunken;
  bool is_high;  // it can be jumped off, but not climbed onto
};

// The highest water at or below a point.
const Medium* water_under(Media media, Vec3 point) {
  const Medium* highest = nullptr;
  for (const Medium& medium : media) {
    const Vec3 in = horizontal(point) + vertical(min(point.z, medium.bounds.high.z - 0.01F));
    if (water_surface({&medium, 1}, in) &&
        (highest == nullptr || medium.bounds.high.z > highest->bounds.high.z))
      highest = &medium;
  }
  return highest;
}

std::optional<Bank> bank_at(const LinkBuilder& builder, const BorderPoint& border) {
  const NavBody& body = builder.body;
  const ActorParams& params = builder.source.params;
  const float clear = 2 * (body.radius + builder.navmesh.cell_size);
  const Vec3 beyond = border.position + border.outward * clear;
  const float drop = max(params.movement.climb_out_height, body.max_step_height) + 0.05F;
  const Medium* water = water_under(builder.source.media, beyond - vertical(drop));
  if (water == nullptr) return std::nullopt;
  const bool is_high = water->bounds.high.z < beyond.z - drop;
  // Only water over its head is sure to break a fall.
  const Vec3 probe =
      horizontal(beyond) + vertical(is_high ? water->bounds.high.z - body.height : beyond.z - drop);
  const std::optional<float> surface = water_surface(builder.source.media, probe);
  const Vec3 knee = vertical(body.max_step_height + body.radius);
  if (!surface || !builder.is_clear(border.position + knee, beyond + knee) ||
      !builder.is_clear(beyond + knee, probe))
    return std::nullopt;
  const float floating = *surface - swim_depth(params.body);
  return Bank{border, water, horizontal(beyond) + vertical(min(floating, beyond.z) + 0.1F),
              beyond.z < floating, is_high};
}

// To the nearest banks that face this one, along the surface. Returns how many trials failed.
int add_crossings(LinkBuilder& builder, const Bank& from, std::span<const Bank> banks) {
  std::vector<const Bank*> opposite;
  for (const Bank& to : banks) {
    const Vec3 way = to.afloat - from.afloat;
    const Vec3 heading = normalized(horizontal(to.edge.position - from.edge.position));
    if (!to.is_sunken && !to.is_high && std::fabs(way.z) < 0.1F &&
        dot(heading, from.edge.outward) > 0.5F && dot(heading, to.edge.outward) < -0.5F)
      opposite.push_back(&to);
  }
  std::ranges::stable_sort(opposite, {},
                           [&](const Bank* to) { return distance(to->afloat, from.afloat); });
  const Vec3 chest = vertical(0.7F * builder.body.height);
  const Navmesh& navmesh = builder.navmesh;
  std::vector<uint32_t> regions;  // that it has a crossing to
  int failures = 0;
  for (const Bank* to : opposite) {
    const uint32_t region = navmesh.region_of[to->edge.polygon];
    if (std::ranges::count(regions, region) != 0 ||
        !builder.is_clear(from.afloat + chest, to->afloat + chest))
      continue;
    // Heading across from a height would carry it past the water.
    const Vec3 via = from.is_high ? from.afloat : to->afloat;
    if (offer(builder, link_through(builder, *from.water, via), from.edge, to->edge)) {
      regions.push_back(region);
    } else if (++failures == 2) {
      break;
    }
  }
  return failures;
}

void add_dive_and_ascent(LinkBuilder& builder, const Bank& bank) {
  const Navmesh& navmesh = builder.navmesh;
  const float below = builder.body.height + builder.body.max_step_height + 2 * navmesh.cell_size;
  const float top = bank.is_high ? bank.water->bounds.high.z : bank.edge.position.z;
  const Vec3 under = horizontal(bank.afloat) + vertical(top - below);
  const std::optional<NavPoint> spot = navmesh.locate(navmesh.to_cells(under));
  const std::optional<Foothold> bottom =
      spot ? builder.on_floor(builder.nearest_on(spot->polygon, under)) : std::nullopt;
  if (!bottom) return;
  if (!bank.is_high)
    offer(builder, link_through(builder, *bank.water, bank.afloat), *bottom, bank.edge);
  const Vec3 down = horizontal(bank.afloat) + vertical(bottom->position.z);
  offer(builder, link_through(builder, *bank.water, down), bank.edge, *bottom);
}

}  // namespace

void add_media_links(LinkBuilder& builder, std::span<const BorderPoint> borders) {
  const LinkSource& source = builder.source;
  if (source.media.empty()) return;
  for (const Medium& medium : source.media) {
    source.progress.report("links", 0);
    if (medium.kind == Medium::Kind::ladder && source.params.movement.climb_speed > 0.1F)
      Ladder(builder, medium).add_links(borders);
  }
  if (source.params.movement.swim_speed <= 0.1F) return;
  std::vector<Bank> banks;
  for (const BorderPoint& border : borders) {
    if (const std::optional<Bank> bank = bank_at(builder, border)) banks.push_back(*bank);
  }
  int failures_left = 500;
  for (const Bank& bank : banks) {
    source.progress.report("links", 0);
    if (!bank.is_sunken && failures_left > 0) failures_left -= add_crossings(builder, bank, banks);
  }
  for (const Bank& bank : banks) {
    source.progress.report("links", 0);
    add_dive_and_ascent(builder, bank);
  }
}

}  // namespace fpssim
