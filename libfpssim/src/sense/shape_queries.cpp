#include "sense/shape_queries.hpp"

#include <algorithm>

#include "io/error.hpp"
#include "motion/probes.hpp"
#include "sense/queries.hpp"
#include "sense/views.hpp"
#include "sim/objects.hpp"
#include "sim/obstacles.hpp"
#include "sim/shapes.hpp"
#include "sim/zones.hpp"

namespace fpssim {
namespace {

float checked_length(float value, const char* what) {
  if (!(value >= 0 && value <= 10 * max_coordinate))
    throw Error(std::string(what) + " must be a number from 0 to 100 km");
  return value;
}

Capsule checked_capsule(Vec3 feet, float radius, float height) {
  if (checked_length(height, "a height") < 2 * checked_length(radius, "a radius")) {
    throw Error("a capsule's height must be at least twice its radius");
  }
  return {feet, radius, height};
}

Solid solid_of(const Sim& sim, const fps_shape& shape) {
  const Vec3 position = checked_point(
      sim, {shape.position[0], shape.position[1], shape.position[2]}, "a shape's position");
  switch (shape.kind) {
    case FPS_SHAPE_SPHERE: return {position, {}, {}, 0, checked_length(shape.radius, "a radius")};
    case FPS_SHAPE_CAPSULE:
      return capsule_solid(checked_capsule(position, shape.radius, shape.height));
    case FPS_SHAPE_CYLINDER:
      return cylinder_solid(position + vertical(0.5F * shape.height),
                            checked_length(shape.radius, "a radius"),
                            checked_length(shape.height, "a height"));
    case FPS_SHAPE_BOX:
      if (!std::isfinite(shape.yaw)) throw Error("a yaw must be finite");
      for (const float side : shape.size) checked_length(side, "a box's size");
      return box_solid(position, {shape.size[0], shape.size[1], shape.size[2]}, sin_cos(shape.yaw));
    default: throw Error("unknown kind of shape");
  }
}

bool overlaps_mesh(const Sim& sim, const MovingMesh& moving, std::span<const Hull> hulls,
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

std::vector<fps_overlap> query_overlap(const Sim& sim, const fps_shape& shape,
                                       std::span<const WorldPoint> hull, uint32_t mask) {
  std::vector<Vec3> corners;
  for (const WorldPoint& point : hull)
    corners.push_back(checked_point(sim, point, "a hull's point"));
  if (shape.kind == FPS_SHAPE_HULL && corners.empty())
    throw Error("a hull needs at least one point");
  const Convex convex =
      shape.kind == FPS_SHAPE_HULL ? Convex{corners, {}} : Convex{{}, solid_of(sim, shape)};
  const Bounds box = grown(bounds_of(convex), 0.001F);

  std::vector<fps_overlap> found;
  if (overlaps_mesh(sim, {&sim.geometry().mesh}, sim.geometry().hulls, convex, mask))
    found.push_back({});
  for (const uint32_t slot : sim.actors_in(box)) {
    if ((sim.params(slot).body.layers & mask) != 0 &&
        overlaps(Convex{{}, capsule_solid(body_of(sim, slot))}, convex)) {
      found.push_back({sim.actor(slot).id, 0});
    }
  }
  for_each_prop(sim, box, mask, [&](uint32_t index) {
    if (overlaps(Convex{{}, prop_solid(sim, index)}, convex)) found.push_back({0, index + 1});
  });
  for_each_platform(sim, box, [&](const MovingMesh& moving) {
    if (overlaps_mesh(sim, moving, hulls_of(sim, moving), convex, mask))
      found.push_back({0, moving.owner.object});
  });
  const std::vector<ZoneSpec>& zones = sim.objects().zones;
  for (uint32_t zone = 0; zone < zones.size(); ++zone) {
    if ((zones[zone].params.mask & mask) != 0 && overlaps_zone(sim, zone, convex))
      found.push_back({0, zones[zone].id});
  }
  return found;
}

fps_hit query_sweep(const Sim& sim, WorldPoint feet, float radius, float height,
                    WorldPoint direction, double max_distance, uint32_t mask, uint32_t ignored_id) {
  const Capsule start =
      checked_capsule(checked_point(sim, feet, "a sweep's start"), radius, height);
  if (radius < 0.001F) throw Error("a swept capsule's radius must be at least 1 mm; use a ray");
  const Vec3 way = checked_direction(direction);
  const float limit = min(checked_distance(max_distance), 6 * max_coordinate);
  // In stretches, each with only what is near it.
  for (float done = 0, stretch = 4;; done += stretch, stretch *= 1.25F) {
    const Capsule capsule = start.at(start.feet + way * done);
    const Vec3 move = way * min(stretch + 0.01F, limit - done);
    const Obstacles obstacles =
        obstacles_for(sim, sim.slot_of(ignored_id), grown(swept(bounds_of(capsule), move), 0.01F));
    if (const auto touch = sweep_capsule(capsule, move, mask, obstacles, sim.scratch.motion)) {
      return view_strike(sim,
                         {done + touch->distance, touch->point, touch->normal,
                          sim.slot_of(touch->owner.actor), touch->owner.object, touch->layers});
    }
    if (done + stretch >= limit) return {};
  }
}

}  // namespace fpssim
