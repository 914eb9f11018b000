
#include "runtime/sim/combat/shots.hpp"

#include "runtime/sim/bodies/past_poses.hpp"
#include "runtime/sim/combat/damage.hpp"
#include "runtime/sim/combat/effects.hpp"
#include "runtime/sim/combat/projectiles.hpp"
#include "runtime/sim/combat/rows.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/trace.hpp"

namespace fpssim {
namespace {

struct Shot {
  const Sim& sim;
  uint32_t slot;
  const WeaponParams& weapon;
  Attack attack;
  Vec3 eye;
  Vec3 view;
  Vec3 muzzle;
  float spread;  // degrees

  Vec3 feet() const { return sim.actor(slot).motion.position; }
  Filter filter() const { return {weapon.mask, attack.attacker, RayKind::shot}; }

  void announce(Vec3 direction, uint32_t projectile = 0) const {
    HitDetails{weapon.name, projectile}.describe(
        sim.emit(FPS_EVENT_SHOT, attack.attacker, 0, muzzle, direction));
    sim.make_noise({attack.attacker, attack.team, feet(), weapon.noise, NoiseKind::shot});
    if (weapon.kind != WeaponKind::touch)
      add_effect(sim, FPS_EFFECT_MUZZLE_FLASH, attack.attacker, muzzle, direction);
  }

  // One that `goes_on` through a body keeps its splash for where it stops.
  void land(const TraceHit& strike, bool goes_on = false) {
    Impact impact{attack, {.weapon = weapon.name, .lift = weapon.lift}, weapon.splash_share};
    impact.attack.damage *= falloff_at(weapon, strike.distance);
    if (goes_on) impact.attack.splash_radius = 0;
    if (strike.slot != no_slot && weapon.kind != WeaponKind::touch)
      impact.details.part = hit_zone_at(sim, strike.slot, strike.point.z);
    const Vec3 target =
        strike.slot == no_slot ? strike.point : sim.actor(strike.slot).motion.position;
    land_shot(sim, impact, strike, target - feet());
    // The pellets of one shot make one noise.
    if (!goes_on) attack.blast_noise = 0;
  }
};

// Evenly over the cone's cap.
Vec3 scattered(Vec3 direction, float spread, Random& random) {
  if (spread <= 0) return direction;
  const float drop = 2 * square(sin_cos(0.5F * spread).sin) * random.unit();
  const SinCos around = sin_cos(360 * random.unit());
  const Vec3 left = normalized(cross(unit_z, direction), {0, 1, 0});
  const Vec3 aside = left * around.cos + cross(direction, left) * around.sin;
  return normalized(direction * (1 - drop) + aside * std::sqrt(drop * (2 - drop)));
}

void fire_hitscan(Shot& shot, Random& random) {
  shot.announce(shot.view);
  for (int32_t pellet = 0; pellet < shot.weapon.pellets; ++pellet) {
    const Ray ray{shot.eye, scattered(shot.view, shot.spread, random), shot.weapon.range};
    Filter filter = shot.filter();
    for (int32_t pierced = 0; const auto strike = trace(shot.sim, ray, filter); ++pierced) {
      const bool goes_on = strike->slot != no_slot && pierced < shot.weapon.pierce;
      shot.land(*strike, goes_on);
      if (!goes_on) break;
      filter.passed = {strike->distance, shot.sim.actor(strike->slot).id};
    }
  }
}

bool fire_projectiles(Shot& shot, Random& random) {
  const Sim& sim = shot.sim;
  const WeaponParams& weapon = shot.weapon;
  if (combat::projectiles(sim).spare() < static_cast<size_t>(weapon.pellets)) {
    sim.emit(FPS_EVENT_FULL, shot.attack.attacker, 0, shot.muzzle, {}, FPS_CAPACITY_PROJECTILES);
    return false;
  }
  const auto aimed_at = trace(sim, {shot.eye, shot.view, weapon.range}, shot.filter());
  const Vec3 to_aim =
      (aimed_at ? aimed_at->point : shot.eye + shot.view * weapon.range) - shot.muzzle;
  Vec3 direction = dot(to_aim, shot.view) > 0 ? normalized(to_aim, shot.view) : shot.view;
  if (weapon.loft != 0) direction = normalized(direction + vertical(loft_slope(weapon)), direction);

  // The shot reaches the muzzle from inside the body, and hits whatever the muzzle pokes into.
  const Capsule body = body_of(sim, shot.slot);
  const float height = clamp(shot.muzzle.z - body.feet.z, body.radius, body.height - body.radius);
  Ray barrel = ray_between(body.feet + vertical(height), shot.muzzle);
  barrel.length += 4 * sim.geometry().slop;
  const auto in_the_way = trace(sim, barrel, shot.filter());
  // One that can get past such a thing starts inside the body instead, and meets it in flight.
  const bool gets_past =
      in_the_way && (in_the_way->slot == no_slot ? weapon.bounce > 0 : weapon.pierce > 0);
  const bool lands = in_the_way && !gets_past;
  const bool flies = !lands && (weapon.lifetime > 0 || weapon.fuse != never);
  shot.announce(direction, flies ? sim.game().last_projectile + 1 : 0);
  for (int32_t pellet = 0; pellet < weapon.pellets; ++pellet) {
    if (lands) shot.land(*in_the_way);
    if (flies) {
      launch(sim, shot.slot, weapon, shot.attack, gets_past ? barrel.origin : shot.muzzle,
             scattered(direction, shot.spread, random));
    }
  }
  return true;
}

// The nearest hostile body in range that no wall shields.
std::optional<TraceHit> find_touch(const Shot& shot) {
  const Sim& sim = shot.sim;
  const Capsule body = body_of(sim, shot.slot);
  const float range = shot.weapon.range + 4 * sim.geometry().slop;
  std::optional<TraceHit> best;
  for (const uint32_t other : actors_in(sim, grown(bounds_of(body), range))) {
    const uint32_t layers = sim.params(other).body.layers;
    if (sim.actor(other).team == shot.attack.team || (layers & shot.weapon.mask) == 0) continue;
    const Separation apart = separation(body, capsule_solid(body_of(sim, other)));
    if (apart.gap > range || (best && apart.gap >= best->distance)) continue;
    const Ray between{apart.point - apart.normal * 0.01F, apart.normal, max(apart.gap, 0) + 0.02F};
    if (is_covered(sim, between, shot.weapon.mask)) continue;
    best = TraceHit{apart.gap, apart.point, apart.normal, other, 0, layers, -apart.normal};
  }
  return best;
}

bool fire_touch(Shot& shot) {
  const std::optional<TraceHit> strike = find_touch(shot);
  if (!strike) return false;
  shot.announce(-strike->normal);
  for (int32_t pellet = 0; pellet < shot.weapon.pellets; ++pellet) shot.land(*strike);
  return true;
}

}  // namespace

Vec3 muzzle_from_feet(const SimView& sim, uint32_t slot, Vec3 muzzle_offset, float yaw) {
  const SinCos turn = sin_cos(yaw);
  return forward_axis(turn) * muzzle_offset.x + right_axis(turn) * muzzle_offset.y +
         vertical(muzzle_offset.z * crouch_scale(sim, slot));
}

float spread_at(const SimView& sim, uint32_t slot, const WeaponParams& weapon, uint32_t tick) {
  if (weapon.bloom == 0) return weapon.spread;
  const Actor& actor = sim.actor(slot);
  const uint32_t steady_at =
      std::max(sim.state.rows_of<Weapon>(slot)[actor.weapon].steady_at, tick);
  const float shots =
      static_cast<float>(steady_at - tick) / static_cast<float>(std::max(weapon.bloom_time, 1)) +
      weapon.bloom_per_speed * length(actor.motion.velocity);
  return min(weapon.spread + min(weapon.bloom * shots, weapon.max_bloom), 90);
}

bool shoot(const Sim& sim, uint32_t slot, const WeaponParams& weapon, Vec3 muzzle_offset) {
  const Actor& actor = sim.actor(slot);
  const Vec3 muzzle = actor.motion.position + muzzle_from_feet(sim, slot, muzzle_offset, actor.yaw);
  const float blast_noise = weapon.splash_radius > 0 && sim.has_listeners() ? weapon.noise : 0;
  const Attack attack{actor.id,       actor.team,           weapon.damage, weapon.knockback,
                      weapon.impulse, weapon.splash_radius, blast_noise,   weapon.mask};
  Shot shot{sim,
            slot,
            weapon,
            attack,
            eye_of(sim, slot),
            view_direction(actor.yaw, actor.pitch),
            muzzle,
            spread_at(sim, slot, weapon, sim.now())};
  Random random = sim.random(Stream::spread, actor.id, sim.now());
  if (weapon.kind == WeaponKind::projectile) return fire_projectiles(shot, random);
  std::optional<RewoundPoses> as_seen;
  if (const float lag = sim.input(slot).lag; lag > 0 && sim.model.capacity.lag > 0)
    as_seen.emplace(sim, slot, lag);
  if (weapon.kind == WeaponKind::touch) return fire_touch(shot);
  fire_hitscan(shot, random);
  return true;
}

}  // namespace fpssim
