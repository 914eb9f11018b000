// Links through launch zones and teleporters.
#include <algorithm>

#include "compiler/navbake/link_builder.hpp"
#include "runtime/navigation/link_pilot.hpp"

namespace fpssim {
namespace {

Vec3 nearest_in(const Bounds& bounds, Vec3 point) {
  return min(max(point, bounds.low), bounds.high);
}

// Where the zone may be entered from, the nearest first.
std::vector<Foothold> entrances(const LinkBuilder& builder, std::span<const BorderPoint> borders,
                                const NavZone& zone) {
  const NavBody& body = builder.body;
  const Vec3 waist = vertical(0.5F * body.height);
  std::vector<Foothold> found;
  for (const BorderPoint& border : borders) {
    const Vec3 way = nearest_in(zone.bounds, border.position + waist) - (border.position + waist);
    if (length_squared(horizontal(way)) > square(2.5F * body.height) ||
        way.z > 1.5F * body.height || way.z < -8 * body.height || dot(way, border.outward) < 0)
      continue;
    const Vec3 eye = border.position + waist;
    if (builder.is_clear(eye, eye + horizontal(way) * 0.9F))
      found.push_back({border.polygon, border.position});
  }
  std::ranges::stable_sort(found, {}, [&](const Foothold& start) {
    return distance(nearest_in(zone.bounds, start.position), start.position) +
           0.25F * distance(centre(zone.bounds), start.position);
  });
  return found;
}

struct Landing {
  Foothold foothold;
  float effort;  // how far it has to be steered, as a share of what it can be
};

// The floors that air control may bring a flight to, the easiest first.
std::vector<Landing> landings(const LinkBuilder& builder, const FreeFlight& flight) {
  const Gait& gait = builder.source.gait;
  const float height = builder.body.height;
  const Vec3 from = flight.sent.position;
  const Vec3 velocity = flight.sent.velocity;
  const float peak = from.z + square(max(velocity.z, 0)) / (2 * max(gait.gravity, 0.01F));
  const auto time_to = [&](float z) { return flight_time(velocity.z, z - from.z, gait.gravity); };
  const auto reach_in = [&](float time) {
    return min(0.4F * gait.air_acceleration * square(time), gait.speed * time) + height;
  };
  const float longest = min(time_to(flight.landing.value_or(from).z), 5);
  const Vec3 half_way = horizontal(velocity) * (0.5F * longest);
  std::vector<Landing> found;
  for (const uint32_t polygon :
       builder.polygons_near(from + half_way, length(half_way) + reach_in(longest) + height)) {
    const float z = builder.nearest_on(polygon, from).position.z;
    if (flight.landing) {
      const Foothold near = builder.nearest_on(polygon, *flight.landing);
      const Vec3 gap = near.position - *flight.landing;
      if (std::fabs(gap.z) < 0.5F * height && length(gap) < 2 * height) {
        found.push_back({near, 0.1F * length(gap) / height});
        continue;
      }
    }
    const Vec3 unsteered = from + velocity * time_to(z);
    const Foothold near = builder.nearest_on(polygon, unsteered);
    const float effort = length(horizontal(near.position - unsteered)) / reach_in(time_to(z));
    if (z < peak + 0.5F * height && effort < 1) found.push_back({near, 0.2F + effort});
  }
  std::ranges::stable_sort(found, {}, &Landing::effort);
  return found;
}

// It steers as soon as the last zone has sent it, or else only once it is above its landing.
bool try_flight(LinkBuilder& builder, Link link, const FreeFlight& flight) {
  const float sent = flight.sent_after > 0 ? flight.sent_after + 0.05F : 0;
  const float gravity = max(builder.source.gait.gravity, 0.01F);
  const float upward = flight.sent.velocity.z;
  const float rise = max(link.end.z - flight.sent.position.z, 0);
  const float to_peak = max(upward, 0) / gravity;
  const float to_height = max(2 * to_peak - flight_time(upward, rise, gravity), 0);
  float tried = -1;
  for (const float delay : {0.0F, 0.6F * to_height, to_height, to_peak}) {
    if (delay < tried + 0.1F) continue;
    tried = delay;
    link.coast = sent + delay;
    if (builder.try_link(link)) return true;
  }
  return false;
}

void add_flights(LinkBuilder& builder, const Foothold& start, Link link, const FreeFlight& flight,
                 int& tries_left) {
  constexpr int most_failures = 8;
  int failures = 0;
  for (const Landing& landing : landings(builder, flight)) {
    const std::optional<Foothold> end = builder.on_floor(landing.foothold);
    if (!end) continue;
    link.to = end->polygon;
    link.end = end->position;
    if (!builder.is_short_cut(start, *end, cost_of(link)) || try_flight(builder, link, flight))
      continue;
    if (--tries_left <= 0 || ++failures == most_failures) return;
  }
}

// The body may come down off the navmesh, as it does within a teleporter that leads back.
std::optional<Foothold> arrival_of(const LinkBuilder& builder, const FreeFlight& flight) {
  const Navmesh& navmesh = builder.navmesh;
  const std::optional<NavPoint> spot =
      flight.landing ? navmesh.locate(navmesh.to_cells(*flight.landing)) : std::nullopt;
  if (!spot) return std::nullopt;
  const Foothold end{spot->polygon, navmesh.from_cells(spot->point)};
  if (std::fabs(end.position.z - flight.landing->z) > builder.body.height) return std::nullopt;
  return end;
}

// One of several exits is a link only if each of the others leads there, or back for another try.
void add_arrivals(LinkBuilder& builder, const Foothold& start, Link link, const NavZone& zone,
                  const FreeFlight& first) {
  std::vector<std::pair<Foothold, float>> arrivals;  // and their seconds
  for (size_t exit = 0; exit < std::max<size_t>(zone.exits.size(), 1); ++exit) {
    const std::optional<FreeFlight> flight =
        exit == 0 ? first : builder.trial.fly_freely(link, zone, exit);
    const std::optional<Foothold> end = flight ? arrival_of(builder, *flight) : std::nullopt;
    if (!flight || !end) return;
    arrivals.emplace_back(*end, flight->seconds);
  }
  for (const auto& arrival : arrivals) {
    const Foothold& end = arrival.first;
    link.to = end.polygon;
    link.end = end.position;
    link.seconds = link.coast = arrival.second;
    const auto serves = [&](const auto& other) {
      return &other == &arrival || builder.leads_to(other.first, end) ||
             builder.leads_to(other.first, start);
    };
    if (builder.is_short_cut(start, end, cost_of(link)) && std::ranges::all_of(arrivals, serves))
      builder.add(link);
  }
}

}  // namespace

void add_zone_links(LinkBuilder& builder, std::span<const BorderPoint> borders,
                    const NavZone& zone) {
  if (zone.kind == NavZone::Kind::forbidden) return;
  const Gait& gait = builder.source.gait;
  int tries_left = 64;
  for (const Foothold& start : entrances(builder, borders, zone)) {
    const Vec3 rim = nearest_in(zone.bounds, start.position);
    Link link{.kind = zone.kind == NavZone::Kind::launch ? LinkKind::launch : LinkKind::teleport,
              .from = start.polygon,
              .start = start.position,
              .via = rim + shortened_to(centre(zone.bounds) - rim, builder.body.height),
              .effect = zone.kind == NavZone::Kind::launch ? zone.effect : Vec3{},
              .speed = gait.speed};
    std::optional<FreeFlight> flight = builder.trial.fly_freely(link, zone);
    if (!flight && gait.jump_speed > 0) {
      link.takeoff = 0.5F * builder.body.radius;
      flight = builder.trial.fly_freely(link, zone);
    }
    if (flight && flight->is_steerable) {
      add_flights(builder, start, link, *flight, tries_left);
    } else if (flight) {
      add_arrivals(builder, start, link, zone, *flight);
    }
    if (--tries_left <= 0) return;
  }
}

}  // namespace fpssim
