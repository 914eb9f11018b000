
#include "runtime/sense/shape_queries.hpp"

#include <algorithm>

#include "runtime/motion/probes.hpp"
#include "runtime/sense/views.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/obstacles.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {
namespace {

bool overlaps_mesh(const SimView& sim, const MovingMesh& moving, std::span<const Hull> hulls,
                   const Convex& shape, uint32_t mask) {
  const Convex relative{shape.corners, shifted(shape.solid, -moving.offset)};
  if (is_in_a_hull(hulls, relative, mask)) return true;
  uint32_t* ids = sim.scratch.triangle_ids.data();
  const uint32_t count = moving.mesh->gather(grown(bounds_of(relative), 0.001F), mask, ids);
  return std::any_of(ids, ids + count, [&](uint32_t id) {
    const Triangle& t = moving.mesh->triangles()[id];
    return overlaps(Convex{std::array{t.a, t.b, t.c}, {}}, relative);
  });
}

}  // namespace

void find_overlaps(const SimView& sim, const Convex& convex, uint32_t mask,
                   Sink<fps_overlap> found) {
  const Bounds box = grown(bounds_of(convex), 0.001F);

  if (overlaps_mesh(sim, {&sim.geometry().mesh}, sim.geometry().hulls, convex, mask)) found({});
  for (const uint32_t slot : actors_in(sim, box)) {
    if ((sim.params(slot).body.layers & mask) != 0 &&
        overlaps(Convex{{}, capsule_solid(body_of(sim, slot))}, convex)) {
      found({sim.actor(slot).id, 0});
    }
  }
  for_each_prop(sim, box, mask, [&](uint32_t index) {
    if (overlaps(Convex{{}, prop_solid(sim, index)}, convex)) found({0, index + 1});
  });
  for_each_platform(sim, box, [&](const MovingMesh& moving) {
    if (overlaps_mesh(sim, moving, hulls_of(sim, moving), convex, mask))
      found({0, moving.owner.object});
  });
  const std::span<const ZoneSpec> zones = sim.objects().zones;
  for (uint32_t zone = 0; zone < zones.size(); ++zone) {
    if ((zones[zone].params.mask & mask) != 0 && overlaps_zone(sim, zone, convex))
      found({0, zones[zone].id});
  }
}

fps_hit sweep(const SimView& sim, const Capsule& start, Vec3 way, float limit, uint32_t mask,
              uint32_t ignored_id) {
  // In stretches, each with only what is near it.
  for (float done = 0, stretch = 4;; done += stretch, stretch *= 1.25F) {
    const Capsule capsule = start.at(start.feet + way * done);
    const Vec3 move = way * min(stretch + 0.01F, limit - done);
    const Obstacles obstacles =
        obstacles_for(sim, sim.slot_of(ignored_id), grown(swept(bounds_of(capsule), move), 0.01F));
    if (const auto touch = sweep_capsule(capsule, move, mask, obstacles, sim.scratch.motion)) {
      return view_hit(sim, {done + touch->distance, touch->point, touch->normal,
                            sim.slot_of(touch->owner.actor), touch->owner.object, touch->layers});
    }
    if (done + stretch >= limit) return {};
  }
}

}  // namespace fpssim
