

#include "runtime/sim/ai/traveller.hpp"

#include <algorithm>

#include "runtime/sim/logic/evaluation.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/prop_loads.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {
namespace {

bool would_open(const SimView& sim, uint32_t index, const EventFields& use) {
  const TriggerSpec& trigger = sim.model.logic.triggers[index];
  if (trigger.once && sim.state.rows<TriggerState>()[index].spent != 0) return false;
  Evaluation in{sim, use};
  const auto opens_it = [&](const Expression& statement) {
    return statement.operation->name == "open" && in.id(statement.arguments[0]) == use.object;
  };
  return std::ranges::any_of(trigger.statements, opens_it) &&
         (!is_given(trigger.condition) || in.number(trigger.condition) != 0) && !in.has_failed();
}

}  // namespace

Traveller traveller_of(const SimView& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  const ActorParams& params = sim.params(slot);
  return {params, sim.profile(slot), actor.team,
          actor.health > 0 ? actor.health : params.health.max, slot};
}

Traveller default_traveller(const SimView& sim) {
  const Profile& profile = sim.model.profiles[sim.model.first_profile];
  return {profile.params, profile, profile.team, profile.params.health.max,
          sim.model.actors.empty() ? no_slot : 0};
}

bool opens_by_use(const SimView& sim, uint32_t slot, uint32_t platform) {
  const PlatformSpec& spec = sim.objects().platforms[platform];
  const Platform& state = sim.state.rows<Platform>()[platform];
  if (state.waypoint != 0 || state.moving != 0 || sim.params(slot).body.reach <= 0) return false;
  if (spec.params.trigger == PlatformTrigger::use) return true;
  const EventFields use{
      .actor = sim.actor(slot).id, .object = spec.id, .position = sim.local(spec.position)};
  return std::ranges::any_of(sim.model.logic.listeners[FPS_EVENT_USE], [&](const Listener& each) {
    return would_open(sim, each.trigger, use);
  });
}

bool will_move_for(const SimView& sim, const Traveller& traveller, uint32_t platform, Vec3 feet) {
  const PlatformSpec& spec = sim.objects().platforms[platform];
  const Bounds home = shifted(spec.mesh.bounds(), sim.local(spec.position));
  // It would come a little nearer than its route does.
  Capsule body = traveller.body_at(feet);
  body.radius += 0.05F;
  body.height += 0.1F;
  const Platform& state = sim.state.rows<Platform>()[platform];
  if (state.order == PlatformOrder::open) return state.moving != 0;
  if (traveller.slot != no_slot && opens_by_use(sim, traveller.slot, platform)) return true;
  switch (spec.params.trigger) {
    case PlatformTrigger::use:
    case PlatformTrigger::manual: return state.moving != 0;
    case PlatformTrigger::always: return true;
    case PlatformTrigger::stand: return contains(grown(home, 0.01F), feet);
    case PlatformTrigger::near:
      return overlaps(grown(home, spec.params.trigger_range), bounds_of(body));
    case PlatformTrigger::zone:
      return notices(sim.objects().zones[spec.zone].params, traveller.team,
                     traveller.params.body.layers) &&
             overlaps_zone(sim, spec.zone, {{}, capsule_solid(body)});
  }
  return false;
}

bool can_push(const SimView& sim, const Traveller& traveller, uint32_t prop) {
  const PropSpec& spec = sim.model.objects.props[prop];
  const MovementParams& movement = traveller.params.movement;
  const float grip = spec.params.friction * sim.rules().gravity * laden_mass(sim, prop);
  return movement.push_props && movement.push_force * min(movement.walk_speed, 1) > grip;
}

bool has_room_to_slide(const SimView& sim, const Traveller& traveller, uint32_t prop,
                       Vec3 direction) {
  const PropSpec& spec = sim.model.objects.props[prop];
  const Solid solid = prop_solid(sim, prop);
  // A box slides square to the face that is pushed.
  if (horizontal(solid.half) != Vec3{}) {
    const Vec3 local = unrotated(direction, solid.yaw);
    direction = rotated(std::fabs(local.x) > std::fabs(local.y) ? Vec3{local.x} : Vec3{0, local.y},
                        solid.yaw);
  }
  direction = normalized(horizontal(direction), {1, 0, 0});
  const auto reach = [&](Vec3 way) { return farthest_along(shifted(solid, -solid.centre), way); };
  const Vec3 side = cross(unit_z, direction);
  const float room = reach(direction) + 4 * traveller.params.body.radius;
  // One that catches on a single side can still be worked past it.
  return !std::ranges::all_of(std::array{-0.98F, 0.98F}, [&](float share) {
    const Ray ahead{solid.centre + side * (share * reach(side)), direction, room};
    return is_covered(sim, ahead, spec.params.collision_mask, spec.id);
  });
}

bool can_pass_through(const SimView& sim, const Traveller& traveller, const Link& link) {
  if (link.platform >= sim.objects().zones.size()) return false;
  const ZoneSpec& zone = sim.objects().zones[link.platform];
  const MovementParams& movement = traveller.params.movement;
  const float speed = link.kind == LinkKind::ladder ? movement.climb_speed : movement.swim_speed;
  return sim.is_enabled(zone) && zone_position(sim, zone) == sim.local(zone.position) &&
         notices(zone.params, traveller.team, traveller.params.body.layers) &&
         speed >= link.speed && movement.climb_out_height >= link.effect.z;
}

bool is_lethal(const ZoneParams& zone, float health, int32_t tick_rate) {
  const int32_t blows = 1 + tick_rate / std::max(zone.interval, 1);
  return zone.damage * static_cast<float>(blows) >= health;
}

std::optional<Harm> harm_of(const SimView& sim, const Traveller& traveller, const ZoneSpec& zone) {
  const ActorParams& params = traveller.params;
  if (zone.params.kind != ZoneKind::hurt || zone.params.damage <= 0 || !sim.is_enabled(zone) ||
      !notices(zone.params, traveller.team, params.body.layers))
    return std::nullopt;
  const Ticks interval = std::max({zone.params.interval, params.health.invulnerability, 1});
  const float stride =
      static_cast<float>(interval) * sim.model.dt * max(params.movement.walk_speed, 0.1F);
  const float blow = zone.params.damage / traveller.health;
  return Harm{blow, blow / stride};
}

float cost_of_step(const SimView& sim, uint32_t slot, Vec3 offset) {
  const std::span<const ZoneSpec> zones = sim.objects().zones;
  if (zones.empty()) return 0;
  const Traveller traveller = traveller_of(sim, slot);
  const std::array path{Vec3{}, offset};
  const Convex sweep{path, capsule_solid(body_of(sim, slot))};
  float harm = 0;
  for (const uint32_t index : zones_near(sim, bounds_of(sweep))) {
    const ZoneParams& zone = zones[index].params;
    const bool sends = zone.kind == ZoneKind::launch || zone.kind == ZoneKind::teleport;
    if ((!sends && zone.kind != ZoneKind::hurt) ||
        !notices(zone, traveller.team, traveller.params.body.layers) ||
        is_in_zone(sim, slot, index) || !overlaps_zone(sim, index, sweep))
      continue;
    // It would take about a metre to step in and out again.
    const Harm its = harm_of(sim, traveller, zones[index]).value_or(Harm{});
    harm += sends ? 1 : its.on_entry + its.per_metre;
  }
  return harm < 1 ? cost_of_harm(harm) : unlimited;
}

}  // namespace fpssim
