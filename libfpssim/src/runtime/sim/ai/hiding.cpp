
#include "runtime/sim/ai/hiding.hpp"

#include "runtime/sim/ai/edges.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/navmeshes.hpp"

namespace fpssim {
namespace {

bool is_hidden_by(CoverTest& cover, const BodyParams& body, Vec3 place, Vec3 threat) {
  // The threat is taken to be as tall as the one who hides.
  const Vec3 eye = threat + vertical(body.eye_height);
  const Vec3 head = place + vertical(body.height);
  const Vec3 middle = place + vertical(0.5F * body.height);
  const Vec3 side =
      normalized(cross(unit_z, place - threat)) * (body.radius + hiding_radius + 0.1F);
  return std::ranges::all_of(std::array{head, middle + side, middle - side, middle},
                             [&](Vec3 point) { return cover.covers(ray_between(eye, point)); });
}

// The nearest place to `wanted` on which it can stand.
std::optional<Vec3> footing_near(const BrainContext& context, Vec3 wanted) {
  const Navmesh* navmesh = navmesh_of(context.sim, context.slot);
  if (navmesh == nullptr) return wanted;
  const std::optional<NavPoint> spot = navmesh->locate(navmesh->to_cells(wanted));
  return spot ? std::optional(navmesh->from_cells(spot->point)) : std::nullopt;
}

bool is_short_walk(const BrainContext& context, Vec3 place, Vec3 threat) {
  const Sim& sim = context.sim;
  const float straight = distance(place, context.feet());
  const Navmesh* navmesh = navmesh_of(sim, context.slot);
  if (navmesh == nullptr)
    return safe_distance(sim, context.slot, normalized(horizontal(place - context.feet())),
                         straight) == straight;
  std::array<Vec3, 4> corners;
  const FoundRoute found =
      sim.scratch.routes.find(*navmesh, context.feet(), place, corners, {.stops_at_link = true});
  if (!found.complete || found.truncated) return false;
  float walk = 0;
  Vec3 from = context.feet();
  for (const Vec3 corner : std::span(corners).first(found.count)) {
    if (distance(corner, threat) < 0.5F * distance(context.feet(), threat) ||
        is_harmful(sim, context.slot, from, corner))
      return false;
    walk += distance(from, corner);
    from = corner;
  }
  return walk <= 1.5F * straight + 1;
}

}  // namespace

bool is_hidden_at(const BrainContext& context, Vec3 place, Vec3 threat) {
  CoverTest cover(context.sim, context.params().sight_mask);
  return is_hidden_by(cover, context.sim.params(context.slot).body, place, threat);
}

std::optional<Vec3> find_cover(const BrainContext& context, Vec3 threat, float farthest) {
  constexpr float spacing = 2;  // m between the places that are tried
  const BodyParams& body = context.sim.params(context.slot).body;
  CoverTest cover(context.sim, context.params().sight_mask);
  const auto hides = [&](Vec3 place) { return is_hidden_by(cover, body, place, threat); };
  if (hides(context.feet())) return context.feet();
  // Each search tries other places, so one that misses a small shelter finds it later.
  Random random = context.sim.random(Stream::tactics, context.actor().id, context.sim.now());
  for (int ring = 1; static_cast<float>(ring) * spacing <= farthest; ++ring) {
    const int count = 6 * ring;
    const SinCos turn = sin_cos(360.0F / static_cast<float>(count));
    Vec3 offset = forward_axis(sin_cos(360 * random.unit())) * (static_cast<float>(ring) * spacing);
    for (int i = 0; i < count; ++i, offset = rotated(offset, turn)) {
      if (!hides(context.feet() + offset)) continue;
      const std::optional<Vec3> place = footing_near(context, context.feet() + offset);
      if (place && hides(*place) && is_short_walk(context, *place, threat)) return place;
    }
  }
  return std::nullopt;
}

}  // namespace fpssim
