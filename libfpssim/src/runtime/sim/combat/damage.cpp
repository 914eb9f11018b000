
#include "runtime/sim/combat/damage.hpp"

#include <algorithm>

#include "runtime/sim/bodies/props.hpp"
#include "runtime/sim/combat/effects.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

Attack faded(const Impact& impact, float distance) {
  Attack attack = impact.attack;
  const float share = (1 - max(distance, 0) / attack.splash_radius) * impact.splash_share;
  attack.damage *= share;
  attack.knockback *= share;
  attack.impulse *= share;
  return attack;
}

// Where a blast's lines start: just off the surface, and from a little way out and up, so that it
// gets round the edge of a step. Nothing lies between these and the shot's path.
std::array<Vec3, 3> blast_points(const SimView& sim, const TraceHit& strike, uint32_t mask) {
  constexpr float swell = 0.4F;
  const float slop = sim.geometry().slop;
  const auto out_from = [&](Vec3 from, Vec3 direction, float distance) {
    const auto cover = trace_cover(sim, {from, direction, distance + 4 * slop}, mask);
    return from + direction * (cover ? 0.5F * cover->distance : distance);
  };
  // Back along its path, out of any corner. A surface that overtook it has no such path in front.
  const float back = dot(strike.direction, strike.normal) < 0 ? 40 * slop : 0;
  const Vec3 start = strike.point - strike.direction * back + strike.normal * (2 * slop);
  const Vec3 near = out_from(start, strike.normal, 0.01F);
  return {near, out_from(near, strike.normal, swell), out_from(near, unit_z, swell)};
}

void splash(const Sim& sim, const Impact& impact, const TraceHit& strike) {
  const Attack& attack = impact.attack;
  if (attack.splash_radius <= 0) return;
  HitDetails details = impact.details;
  details.part = 0;
  const Vec3 centre = strike.point + strike.normal * 0.01F;
  const float radius = attack.splash_radius;
  sim.make_noise({attack.attacker, attack.team, centre, attack.blast_noise, NoiseKind::blast});
  const Bounds box = grown(Bounds{centre, centre}, radius);
  const std::array<Vec3, 3> points = blast_points(sim, strike, attack.mask);
  for (const uint32_t slot : actors_in(sim, box)) {
    if (slot == strike.slot || (sim.params(slot).body.layers & attack.mask) == 0) continue;
    const Capsule core = core_of(sim, slot);
    const Separation apart = separation({strike.point, 0, 0}, capsule_solid(body_of(sim, slot)));
    const auto reaches = [&](Vec3 from) { return reaches_body(sim, from, core, attack.mask); };
    if (apart.gap < radius && std::ranges::any_of(points, reaches))
      hurt(sim, slot, faded(impact, apart.gap), middle_of(sim, slot) - centre, apart.point,
           details);
  }
  for_each_prop(sim, box, attack.mask, [&](uint32_t index) {
    const Solid solid = prop_solid(sim, index);
    const Separation apart = separation({strike.point, 0, 0}, solid);
    const auto reaches = [&](Vec3 from) { return reaches_prop(sim, from, index, attack.mask); };
    if (index + 1 == strike.object || apart.gap >= radius || std::ranges::none_of(points, reaches))
      return;
    hit_prop(sim, index, faded(impact, apart.gap), normalized(solid.centre - centre), apart.point);
  });
}

}  // namespace

uint32_t hit_zone_at(const SimView& sim, uint32_t slot, float z) {
  const float share = (z - sim.actor(slot).motion.position.z) / hit_height(sim, slot);
  return share >= top_of_torso ? FPS_HIT_HEAD : share >= top_of_legs ? FPS_HIT_TORSO : FPS_HIT_LEGS;
}

void land_shot(const Sim& sim, const Impact& impact, const TraceHit& strike, Vec3 away) {
  Attack attack = impact.attack;
  if (const uint32_t part = impact.details.part; part != 0)
    attack.damage *= sim.params(strike.slot).body.hit_zones[static_cast<int>(part) - FPS_HIT_HEAD];
  const uint32_t struck = strike.slot == no_slot ? 0 : sim.actor(strike.slot).id;
  Event& event =
      sim.emit(FPS_EVENT_HIT, attack.attacker, struck, strike.point, strike.normal, attack.damage);
  event.object = strike.object;
  impact.details.describe(event);
  add_effect(sim, FPS_EFFECT_MARK, attack.attacker, strike.point, strike.normal);
  if (strike.slot != no_slot) hurt(sim, strike.slot, attack, away, strike.point, impact.details);
  if (sim.model.objects.is_prop(strike.object))
    hit_prop(sim, strike.object - 1, attack, strike.direction, strike.point);
  splash(sim, impact, strike);
}

void burst(const Sim& sim, const Impact& impact, Vec3 point, Vec3 back) {
  impact.details.describe(
      sim.emit(FPS_EVENT_HIT, impact.attack.attacker, 0, point, back, impact.attack.damage));
  splash(sim, impact, {.point = point, .normal = back});
}

}  // namespace fpssim
