#include "compiler/scenario/level/link_sources.hpp"

#include <algorithm>
#include <bit>

namespace fpssim {
namespace {

bool notices(const ZoneParams& zone, const Profile& profile) {
  return (zone.mask & profile.params.body.layers) != 0 &&
         (zone.team < 0 || zone.team == profile.team);
}

bool is_to_avoid(const ZoneParams& zone, const Profile& profile, int32_t tick_rate) {
  if (!notices(zone, profile)) return false;
  if (zone.kind != ZoneKind::hurt)
    return zone.kind == ZoneKind::launch || zone.kind == ZoneKind::teleport;
  // Lethal means within a second, from full health.
  const int32_t blows = 1 + tick_rate / std::max(zone.interval, 1);
  return zone.damage * static_cast<float>(blows) >= profile.params.health.max;
}

// A zone sends only if it sends all of `users`.
std::vector<NavZone> nav_zones(std::span<const Profile* const> profiles,
                               std::span<const Profile* const> users, const Scenario& scenario,
                               const BakedLevel& level) {
  const WorldPoint origin = level.geometry->origin;
  std::vector<NavZone> zones;
  for (const ZoneSpec& spec : level.objects->zones) {
    const auto avoids = [&](const Profile* profile) {
      return is_to_avoid(spec.params, *profile, scenario.tick_rate);
    };
    if (spec.start != ObjectStatus::enabled || std::ranges::none_of(profiles, avoids)) continue;
    const Vec3 position = to_local(spec.position, origin);
    NavZone& zone =
        zones.emplace_back(NavZone{NavZone::Kind::forbidden, position, to_vector(spec.corners),
                                   spec.solid, shifted(spec.bounds, position)});
    if (users.empty() || !std::ranges::all_of(users, avoids)) continue;
    if (spec.params.kind == ZoneKind::launch) {
      zone.kind = NavZone::Kind::launch;
      zone.effect = launch_velocity(spec, gait_of(users[0]->params, scenario.rules).gravity);
    } else if (spec.params.kind == ZoneKind::teleport) {
      zone.kind = NavZone::Kind::teleport;
      zone.effect = to_local(spec.target.value_or(spec.position), origin);
    }
  }
  return zones;
}

// The bounds of its highest faces.
Bounds deck_of(const TriangleMesh& mesh) {
  Bounds deck;
  for (const Triangle& triangle : mesh.triangles()) {
    if (bounds_of(triangle).low.z > mesh.bounds().high.z - 0.01F)
      deck = merged(deck, bounds_of(triangle));
  }
  return deck;
}

// A platform that waits for somebody is boarded only where it waits.
void add_lifts(const PlatformSpec& spec, uint32_t index, const NavBody& body,
               const Scenario& scenario, WorldPoint origin, std::vector<NavLift>& lifts) {
  constexpr size_t most_stops = 8;
  const PlatformParams& params = spec.params;
  const Bounds deck = shifted(deck_of(spec.mesh), to_local(spec.position, origin));
  if (params.trigger >= PlatformTrigger::zone || !spec.poses.empty() ||
      spec.start != ObjectStatus::enabled || min(extent(deck).x, extent(deck).y) < 2 * body.radius)
    return;
  const std::span<const Vec3> stops = spec.waypoints;
  float one_way = 0;
  for (size_t i = 1; i < stops.size(); ++i) {
    one_way += distance(stops[i - 1], stops[i]) / params.speed +
               static_cast<float>(params.wait) * scenario.dt;
  }
  const size_t count = std::min(stops.size(), most_stops);
  const size_t boardings = params.trigger == PlatformTrigger::always ? count : 1;
  for (size_t from = 0; from < boardings; ++from) {
    for (size_t to = 0; to < count; ++to) {
      if (from == to) continue;
      lifts.push_back({index, shifted(deck, stops[from]), stops[from], stops[to] - stops[from],
                       min(one_way, 1e5F)});
    }
  }
}

class BakeDigest {
 public:
  template <class... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }
  uint64_t value() const { return value_; }

 private:
  void add_one(uint64_t number) { value_ = combine(value_, number); }
  void add_one(float number) { add_one(uint64_t{std::bit_cast<uint32_t>(number)}); }
  void add_one(Vec3 point) { add(point.x, point.y, point.z); }

  uint64_t value_ = 1;
};

}  // namespace

std::vector<NavZone> zones_to_avoid(std::span<const Profile* const> profiles,
                                    const Scenario& scenario, const BakedLevel& level) {
  return nav_zones(profiles, {}, scenario, level);
}

LinkUser link_user_for(const Profile& profile, const NavBody& body,
                       std::span<const Profile* const> profiles, const Scenario& scenario,
                       const BakedLevel& level) {
  LinkUser link_user{profile.params, gait_of(profile.params, scenario.rules)};
  link_user.params.body.radius = body.radius;
  link_user.params.body.height = body.height;
  link_user.params.body.collision_mask = body.collision_mask;
  std::vector<const Profile*> users;
  for (const Profile* other : profiles) {
    if (gait_of(other->params, scenario.rules) == link_user.gait) users.push_back(other);
  }
  link_user.zones = nav_zones(profiles, users, scenario, level);
  const std::span<const PlatformSpec> platforms = level.objects->platforms;
  for (uint32_t i = 0; i < platforms.size(); ++i) {
    if ((platforms[i].params.layers & body.collision_mask) != 0)
      add_lifts(platforms[i], i, body, scenario, level.geometry->origin, link_user.lifts);
  }
  return link_user;
}

uint64_t digest(std::span<const NavZone> zones) {
  BakeDigest sum;
  for (const NavZone& zone : zones) {
    const Solid& solid = zone.solid;
    sum.add(static_cast<uint64_t>(zone.kind), zone.position, zone.effect, solid.centre, solid.half,
            solid.yaw.sin, solid.yaw.cos, solid.side_radius, solid.round_radius);
    for (const Vec3 corner : zone.corners) sum.add(corner);
  }
  return sum.value();
}

uint64_t digest(std::span<const LinkUser> link_users) {
  BakeDigest sum;
  for (const LinkUser& link_user : link_users) {
    const auto* movement = reinterpret_cast<const unsigned char*>(&link_user.params.movement);
    for (const Param& param : movement_table.params) {
      for (const unsigned char byte : std::span(movement + param.offset, size_of(param.type)))
        sum.add(uint64_t{byte});
    }
    sum.add(uint64_t{link_user.params.body.contact_mask}, link_user.gait.gravity,
            link_user.gait.speed, digest(link_user.zones));
    for (const NavLift& lift : link_user.lifts) {
      sum.add(uint64_t{lift.platform}, lift.deck.low, lift.deck.high, lift.offset, lift.ride,
              lift.seconds);
    }
  }
  return sum.value();
}

}  // namespace fpssim
