// Links that ride a platform. They are checked with rays and a clock, since the trials know no
// moving things.
#include <algorithm>
#include <cmath>

#include "compiler/navbake/link_builder.hpp"

namespace fpssim {
namespace {

// A place beside one of a lift's stops.
struct Gangway : Foothold {
  float to_rim = 0;  // seconds at full speed until the body reaches the deck's rim
};

class LiftLinks {
 public:
  LiftLinks(LinkBuilder& builder, const NavLift& lift)
      : builder_(builder), lift_(lift), body_(builder.body), gait_(builder.source.gait) {
    for (size_t stop = 0; stop < lift.stops.size(); ++stop) {
      const Vec3 from = middle_at(stop);
      const Vec3 way = middle_at((stop + 1) % lift.stops.size()) - from;
      const auto is_clear_at = [&](float height) {
        return builder.is_clear(from + vertical(height), from + way + vertical(height));
      };
      is_leg_clear_.push_back(is_clear_at(body_.height) &&
                              is_clear_at(body_.max_step_height + body_.radius) &&
                              !meets_zone(from, way));
    }
  }

  void add() {
    const size_t count = lift_.stops.size();
    std::vector<std::vector<Gangway>> exits;
    for (size_t stop = 0; stop < count; ++stop) exits.push_back(gangways(stop, false));
    // A platform that waits for somebody is boarded only where it waits.
    for (size_t from = 0; from < (lift_.trigger == NavLift::Trigger::none ? count : 1); ++from) {
      const std::vector<Gangway> entrances = gangways(from, true);
      // All are judged before any is added, so that each side has its own. A walk round to another
      // side could lead across the deck.
      std::vector<Link> links;
      for (const Gangway& start : entrances) {
        for (size_t to = 0; to < count; ++to) {
          if (from == to || !is_ride_clear(from, to)) continue;
          for (const Gangway& end : exits[to]) {
            const Link link = link_of(from, start, to, end);
            if (builder_.is_short_cut(start, end, cost_of(link))) links.push_back(link);
          }
        }
      }
      for (const Link& link : links) builder_.add(link);
    }
  }

 private:
  Vec3 middle_at(size_t stop) const { return centre(lift_.deck) + lift_.stops[stop]; }

  bool meets_zone(Vec3 from, Vec3 way) const {
    const Solid body = capsule_solid({from + way, body_.radius, body_.height});
    return std::ranges::any_of(builder_.source.zones,
                               [&](const NavZone& zone) { return zone.touches(body, way); });
  }

  bool is_ride_clear(size_t from, size_t to) const {
    const size_t count = lift_.stops.size();
    if (!lift_.is_loop) {
      // From a stop on the way, it may set off in either direction.
      const bool is_end = from == 0 || from == count - 1;
      std::tie(from, to) = is_end ? std::pair(std::min(from, to), std::max(from, to))
                                  : std::pair(size_t{0}, count - 1);
    }
    for (; from != to; from = (from + 1) % count) {
      if (!is_leg_clear_[from]) return false;
    }
    return true;
  }

  // Whether a straight walk between the deck's middle and the floor has room, and no gap to fall
  // in.
  bool is_walkable(const Bounds& deck, Vec3 floor) const {
    const Vec3 way = horizontal(centre(deck) - floor);
    const Vec3 side = normalized(cross(unit_z, way)) * body_.radius;
    const Vec3 knee =
        horizontal(floor) + vertical(max(floor.z, deck.high.z) + body_.max_step_height);
    const Vec3 head = floor + vertical(body_.height - body_.radius);
    for (const Vec3 from : {knee, knee + side, knee - side, head}) {
      if (!builder_.is_clear(from, from + way)) return false;
    }
    const Bounds over_deck = grown(deck, {body_.radius, body_.radius, unlimited});
    const int strides = static_cast<int>(2 * length(way) / body_.radius);
    for (int i = 1; i < strides; ++i) {
      const Vec3 at = floor + way * (static_cast<float>(i) / static_cast<float>(strides));
      if (contains(over_deck, at)) break;
      if (!builder_.floor_at(at, body_.max_step_height + 0.01F)) return false;
    }
    return !meets_zone(floor, way);
  }

  float seconds_to_rim(const Bounds& deck, Vec3 floor, bool boards) const {
    const Vec3 way = horizontal(floor - centre(deck));
    const Vec3 half = extent(deck) / 2;
    const float share_on_deck =
        min(half.x / max(std::abs(way.x), 1e-6F), half.y / max(std::abs(way.y), 1e-6F));
    const float share = boards ? 1 - share_on_deck : share_on_deck;
    return max(length(way) * share - body_.radius, 0) / gait_.speed;
  }

  // The body sets off so as to be at the rim when the deck is. Whether it is across before the
  // deck, which it has to step up to by `rise`, is more than a step away again.
  bool has_time(size_t stop, float to_rim, float rise) const {
    const size_t count = lift_.stops.size();
    // It can tell when the deck will come only once that is on its last leg.
    const float warning =
        min(distance(lift_.stops[stop], lift_.stops[(stop + 1) % count]),
            distance(lift_.stops[stop], lift_.stops[(stop + count - 1) % count])) /
        lift_.speed;
    constexpr float reaction = 0.05F;
    const float needed = reaction + max(to_rim - warning, 0) +
                         gait_.speed / (2 * max(gait_.acceleration, 0.01F)) +
                         2 * body_.radius / gait_.speed;
    return needed <= lift_.wait + (body_.max_step_height - max(rise, 0)) / lift_.speed;
  }

  // One place to step on or off for each side of the deck. Each is clear of the
  // platform, and one to board from is clear of its trigger too, so that it comes back.
  std::vector<Gangway> gangways(size_t stop, bool boards) const {
    const Bounds deck = shifted(lift_.deck, lift_.stops[stop]);
    const Vec3 middle = centre(deck);
    const bool is_called = boards && lift_.trigger == NavLift::Trigger::space;
    const Bounds kept_clear = is_called ? merged(deck, lift_.trigger_space) : deck;
    const Bounds near = grown(kept_clear, {1.5F * body_.radius, 1.5F * body_.radius, unlimited});
    const Bounds far = grown(kept_clear, 3 * body_.radius);
    const float lowest = boards ? -body_.max_step_height : -0.5F * body_.height;
    const bool waits_for_rider = boards && lift_.trigger == NavLift::Trigger::rider;

    std::vector<Gangway> found;
    for (const Vec3 beside :
         {Vec3{far.high.x, middle.y, middle.z}, Vec3{far.low.x, middle.y, middle.z},
          Vec3{middle.x, far.high.y, middle.z}, Vec3{middle.x, far.low.y, middle.z}}) {
      std::optional<Gangway> best;
      for (const uint32_t polygon : builder_.polygons_near(beside, body_.height)) {
        const std::optional<Foothold> floor =
            builder_.on_floor(builder_.nearest_on(polygon, beside));
        if (!floor) continue;
        const Vec3 gap = floor->position - beside;
        const float to_rim = seconds_to_rim(deck, floor->position, boards);
        if (gap.z <= body_.max_step_height && gap.z >= lowest && length(gap) <= body_.height &&
            !contains(near, floor->position) &&
            (waits_for_rider || has_time(stop, to_rim, boards ? -gap.z : gap.z)) &&
            is_walkable(deck, floor->position) &&
            (!best || length(gap) < distance(best->position, beside)))
          best = {*floor, to_rim};
      }
      if (best) found.push_back(*best);
    }
    return found;
  }

  Link link_of(size_t from, const Gangway& start, size_t to, const Gangway& end) const {
    return {.kind = LinkKind::lift,
            .from = start.polygon,
            .to = end.polygon,
            .platform = lift_.platform,
            .start = start.position,
            .via = middle_at(from),
            .end = end.position,
            .effect = lift_.stops[from],
            .ride = lift_.stops[to] - lift_.stops[from],
            .speed = gait_.speed,
            .seconds = lift_.seconds,
            .board_lead = start.to_rim,
            .exit_lead = end.to_rim};
  }

  LinkBuilder& builder_;
  const NavLift& lift_;
  const NavBody& body_;
  const Gait& gait_;
  std::vector<bool> is_leg_clear_;  // from each stop to the next, and from the last to the first
};

}  // namespace

void add_lift_links(LinkBuilder& builder, const NavLift& lift) { LiftLinks(builder, lift).add(); }

}  // namespace fpssim
