#include "runtime/sim/ai/diving.hpp"

#include "runtime/sim/ai/link_following.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/media_queries.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

// Shares of a full breath.
constexpr float surfaces_after = 0.5F;
constexpr float turns_back_after = 0.65F;
constexpr float longest_dive = 0.2F;          // to the bottom, straight down
constexpr float longest_tunnel = 0.5F;        // on a route that comes out again
constexpr float longest_blind_alley = 0.25F;  // to a goal under a roof

// In metres, at `swim_speed`.
float length_of_breath(const SimView& sim, const ActorParams& params) {
  return max(static_cast<float>(params.health.breath) * sim.model.dt * params.movement.swim_speed,
             0.01F);
}

bool is_roofed(const SimView& sim, const BodyParams& body, Vec3 eye, float surface) {
  return eye.z < surface &&
         is_obstructed(sim, {eye, unit_z, surface - eye.z + air_gap(body)}, body.collision_mask);
}

std::optional<float> surface_over(const SimView& sim, const Traveller& traveller, Vec3 point) {
  return water_surface(media_in(sim, traveller.params, traveller.team,
                                swept({point, point}, vertical(max_coordinate))),
                       point);
}

bool is_airless(const SimView& sim, const Traveller& traveller, Vec3 feet) {
  const Vec3 eye = feet + vertical(traveller.params.body.eye_height);
  const std::optional<float> surface = surface_over(sim, traveller, eye);
  return surface && is_roofed(sim, traveller.params.body, eye, *surface);
}

}  // namespace

Vec3 dive_or_surface(const SimView& sim, uint32_t slot, const Immersion& immersion, Vec3 move) {
  const ActorParams& params = sim.params(slot);
  const BodyParams& body = params.body;
  const Vec3 eye = eye_of(sim, slot);
  if (is_roofed(sim, body, eye, immersion.surface)) return horizontal(move) - unit_z;
  const float breath = length_of_breath(sim, params);
  const float used = 1 - breath_share(sim, slot);
  if (used > surfaces_after) return unit_z;
  // It takes a breath before a tunnel, unless it has only just come down.
  const Vec3 ahead = eye + normalized(horizontal(move)) * (4 * body.radius);
  if (used > 0.1F + 2 * (immersion.surface - eye.z) / breath && ahead != eye &&
      (is_roofed(sim, body, ahead, immersion.surface) ||
       is_obstructed(sim, ray_between(eye, ahead), body.collision_mask)))
    return unit_z;
  const float deepest = immersion.surface - longest_dive * breath - body.eye_height;
  const bool has_bottom = is_obstructed(
      sim, {eye, -unit_z, max(eye.z - deepest, body.eye_height + 0.1F)}, body.collision_mask);
  return horizontal(move) + vertical(has_bottom ? -1 : 1);
}

std::optional<Vec3> way_back_to_air(const SimView& sim, uint32_t slot) {
  if (breath_share(sim, slot) >= 1 - turns_back_after || is_on_link(sim.route(slot)))
    return std::nullopt;
  const Traveller traveller = traveller_of(sim, slot);
  if (!is_airless(sim, traveller, sim.actor(slot).motion.position)) return std::nullopt;
  const Vec3 air = sim.state.rows<Breath>()[slot].dived_from;
  const Route& route = sim.route(slot);
  const bool goes_on = route.next < route.count && route.barred == 0 && route.goal != air &&
                       sim.now() <= route.replan_at && !is_airless(sim, traveller, route.goal);
  return goes_on ? std::nullopt : std::optional(air);
}

RouteObstacle airless_obstacle(const SimView& sim, const Traveller& traveller,
                               const ZoneSpec& water, Vec3 goal) {
  const ActorParams& params = traveller.params;
  const Vec3 position = zone_position(sim, water);
  const Bounds bounds = shifted(water.bounds, position);
  const float top = bounds.high.z;
  const float surface =
      surface_over(sim, traveller, horizontal(centre(bounds)) + vertical(top)).value_or(top);
  const float breath = length_of_breath(sim, params);
  const float share = is_airless(sim, traveller, goal) ? longest_blind_alley : longest_tunnel;
  const float eye = params.body.eye_height;
  constexpr float margin = 0.05F;
  return {{.object = water.id},
          water.corners.empty() ? Outline::of(shifted(water.solid, position), margin)
                                : Outline::of(water.corners, position, margin),
          bounds.low.z - eye,
          top - eye,
          Harm{0, 1 / (share * breath)},
          Air{surface + air_gap(params.body), surface - eye - longest_dive * breath}};
}

}  // namespace fpssim
