
#include "compiler/scenario/level/link_sources.hpp"

#include <algorithm>
#include <bit>

#include "compiler/import/quake/quake_import.hpp"
#include "runtime/sim/ai/traveller.hpp"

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
  return is_lethal(zone, profile.params.health.max, tick_rate);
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
      zone.exit_speed = spec.params.exit_speed;
      for (const ExitParams& exit : spec.exits) {
        NavZone::Exit& own = zone.exits.emplace_back(NavZone::Exit{to_local(exit.target, origin)});
        if (exit.target_yaw != unlimited) own.heading = forward_axis(sin_cos(exit.target_yaw));
      }
    }
  }
  return zones;
}

// Those that act on any of `users`. A link through one checks it again in play, so a ladder that is
// enabled later serves too.
std::vector<Medium> nav_media(std::span<const Profile* const> users, const BakedLevel& level) {
  std::vector<Medium> media;
  for (uint32_t index = 0; index < level.objects->zones.size(); ++index) {
    const ZoneSpec& spec = level.objects->zones[index];
    const auto is_noticed = [&](const Profile* user) { return notices(spec.params, *user); };
    const bool may_serve =
        spec.start == ObjectStatus::enabled ||
        (spec.start == ObjectStatus::disabled && spec.params.kind == ZoneKind::ladder);
    if (is_medium(spec) && may_serve && std::ranges::any_of(users, is_noticed))
      media.push_back(medium_at(spec, index, to_local(spec.position, level.geometry->origin)));
  }
  return media;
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

// Nothing unless all of `users` can stand on it and set it going.
std::optional<NavLift> nav_lift(uint32_t index, const NavBody& body,
                                std::span<const Profile* const> users, const Scenario& scenario,
                                const BakedLevel& level) {
  const PlatformSpec& spec = level.objects->platforms[index];
  const PlatformParams& params = spec.params;
  const WorldPoint origin = level.geometry->origin;
  const Vec3 home = to_local(spec.position, origin);
  NavLift lift{.platform = index,
               .deck = shifted(deck_of(spec.mesh), home),
               .stops = spec.waypoints,
               .is_loop = params.path == PlatformPath::loop,
               .speed = params.speed,
               .wait = static_cast<float>(params.wait) * scenario.dt};
  const auto reaches_its_feet = [](const Profile* user) {
    return user->params.body.reach > user->params.body.eye_height;
  };
  const bool is_used = params.trigger == PlatformTrigger::use;
  if (params.trigger == PlatformTrigger::manual || !spec.poses.empty() ||
      (is_used && !std::ranges::all_of(users, reaches_its_feet)) ||
      (params.layers & body.collision_mask) == 0 ||
      min(extent(lift.deck).x, extent(lift.deck).y) < 2 * body.radius)
    return std::nullopt;
  for (size_t i = 1; i < lift.stops.size(); ++i)
    lift.seconds += distance(lift.stops[i - 1], lift.stops[i]) / lift.speed + lift.wait;
  lift.seconds = min(lift.seconds, 1e5F);

  if (params.trigger == PlatformTrigger::always) return lift;
  const bool waits_for_rider = is_used || params.trigger == PlatformTrigger::stand;
  lift.trigger = waits_for_rider ? NavLift::Trigger::rider : NavLift::Trigger::space;
  if (waits_for_rider) return lift;
  // Such a platform leaves as the walker comes, and is boarded when it is back.
  constexpr float longest_wait = 60;
  if (lift.wait > longest_wait) return std::nullopt;
  if (params.trigger == PlatformTrigger::near) {
    lift.trigger_space = grown(shifted(spec.mesh.bounds(), home), params.trigger_range);
    return lift;
  }
  const ZoneSpec& zone = level.objects->zones[spec.zone];
  const Vec3 position = to_local(zone.position, origin);
  lift.trigger_space = shifted(zone.bounds, position);
  const Solid rider = capsule_solid({centre(lift.deck) - position, body.radius, body.height});
  const auto is_noticed = [&](const Profile* user) { return notices(zone.params, *user); };
  if (!std::ranges::all_of(users, is_noticed) ||
      !overlaps(Convex{zone.corners, zone.solid}, Convex{{}, rider}))
    return std::nullopt;
  const Bounds aboard = grown(lift.deck, {-body.radius, -body.radius, unlimited});
  if (merged(aboard, lift.trigger_space) == aboard) lift.trigger = NavLift::Trigger::rider;
  return lift;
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
  void add_one(const Convex& shape) {
    const Solid& solid = shape.solid;
    add(solid.centre, solid.half, solid.yaw.sin, solid.yaw.cos, solid.side_radius,
        solid.round_radius);
    for (const Vec3 corner : shape.corners) add(corner);
  }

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
  link_user.media = nav_media(users, level);
  link_user.breath = unlimited;
  for (const Profile* user : users) {
    const HealthParams& health = user->params.health;
    if (health.drowning_damage > 0)
      link_user.breath = min(link_user.breath, static_cast<float>(health.breath) * scenario.dt);
  }
  for (uint32_t i = 0; i < level.objects->platforms.size(); ++i) {
    if (const std::optional<NavLift> lift = nav_lift(i, body, users, scenario, level))
      link_user.lifts.push_back(*lift);
  }
  return link_user;
}

uint64_t digest(std::span<const NavZone> zones) {
  BakeDigest sum;
  for (const NavZone& zone : zones) {
    sum.add(static_cast<uint64_t>(zone.kind), zone.position, zone.effect,
            Convex{zone.corners, zone.solid});
    for (const NavZone::Exit& exit : zone.exits)
      sum.add(exit.position, exit.heading.value_or(Vec3{}), zone.exit_speed);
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
    for (const Medium& medium : link_user.media) {
      sum.add(static_cast<uint64_t>(medium.kind), uint64_t{medium.zone}, medium.position,
              medium.shape, link_user.breath, link_user.params.body.eye_height);
    }
    for (const NavLift& lift : link_user.lifts) {
      sum.add(uint64_t{lift.platform}, lift.deck.low, lift.deck.high, uint64_t{lift.is_loop},
              static_cast<uint64_t>(lift.trigger), lift.trigger_space.low, lift.trigger_space.high,
              lift.speed, lift.wait);
      for (const Vec3 stop : lift.stops) sum.add(stop);
    }
  }
  return sum.value();
}

}  // namespace fpssim
