// Where the props and platforms are now.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

inline const Prop& prop_at(const SimView& sim, uint32_t index) {
  return sim.state.rows<Prop>()[index];
}

inline Solid prop_solid(const SimView& sim, uint32_t index) {
  return shifted(sim.model.objects.props[index].solid, prop_at(sim, index).position);
}

// How a pickup looks to sensors.
constexpr Solid pickup_solid(const Pickup& pickup) {
  return cylinder_solid(pickup.position + vertical(0.3F), 0.3F, 0.6F);
}

// At least those whose position is in the box.
inline IndexSet pickups_near(const SimView& sim, const Bounds& box) {
  return sim.scratch.pickup_grid.near(box, sim.objects().pickups.size(), [&](uint32_t index) {
    const Vec3 position = sim.state.rows<Pickup>()[index].position;
    return Bounds{position, position};
  });
}

// On this tick so far. It is known only while projectiles are in flight.
inline Vec3 prop_move(const SimView& sim, uint32_t index) {
  return prop_at(sim, index).position - sim.scratch.prop_starts[index];
}

// Visits the indices of the props in `mask` whose bounds overlap the box, in order.
template <class Visit>
void for_each_prop(const SimView& sim, const Bounds& box, uint32_t mask, Visit&& visit) {
  const std::span<const PropSpec> props = sim.model.objects.props;
  const auto box_of = [&](uint32_t index) { return bounds_of(prop_solid(sim, index)); };
  for (const uint32_t index : sim.scratch.prop_grid.near(box, props.size(), box_of)) {
    if (prop_at(sim, index).exists == 0 || (props[index].params.layers & mask) == 0) continue;
    if (overlaps(box_of(index), box)) visit(index);
  }
}

// After each change of its position.
inline void note_prop_move(const SimView& sim, uint32_t index) {
  sim.scratch.prop_grid.note_move(index, [&] { return bounds_of(prop_solid(sim, index)); });
}

// For one with a hinge.
inline const PlatformPose& pose_of(const SimView& sim, uint32_t index) {
  const PlatformSpec& spec = sim.objects().platforms[index];
  const float share = clamp(sim.state.rows<Platform>()[index].angle / spec.params.swing, 0, 1);
  return spec.poses[static_cast<size_t>(share * static_cast<float>(spec.poses.size() - 1) + 0.5F)];
}

inline MovingMesh platform_mesh(const SimView& sim, uint32_t index) {
  const PlatformSpec& spec = sim.objects().platforms[index];
  const Platform& platform = sim.state.rows<Platform>()[index];
  return {spec.poses.empty() ? &spec.mesh : &pose_of(sim, index).mesh,
          sim.local(spec.position) + platform.offset,
          {0, spec.id, platform.velocity}};
}

inline std::span<const Hull> hulls_of(const SimView& sim, const MovingMesh& platform) {
  const Objects& objects = sim.objects();
  const auto index = static_cast<uint32_t>(objects.platform_index(platform.owner.object));
  return objects.platforms[index].poses.empty() ? objects.platforms[index].hulls
                                                : pose_of(sim, index).hulls;
}

inline Bounds bounds_of(const MovingMesh& moving) {
  return shifted(moving.mesh->bounds(), moving.offset);
}

// At least those whose bounds overlap the box.
inline IndexSet platforms_near(const SimView& sim, const Bounds& box) {
  return sim.scratch.platform_grid.near(box, sim.objects().platforms.size(), [&](uint32_t index) {
    return bounds_of(platform_mesh(sim, index));
  });
}

template <class Visit>
void for_each_platform(const SimView& sim, const Bounds& box, Visit&& visit) {
  for (const uint32_t index : platforms_near(sim, box)) {
    const MovingMesh moving = platform_mesh(sim, index);
    if (overlaps(bounds_of(moving), box) && sim.is_enabled(sim.objects().platforms[index]))
      visit(moving);
  }
}

// Of a prop or a platform, with that of what carries it; zero for anything else.
inline Vec3 object_velocity(const SimView& sim, uint32_t id) {
  if (id == 0) return {};
  const Objects& objects = sim.objects();
  Vec3 velocity;
  for (size_t depth = 0; objects.is_prop(id) && depth < objects.props.size(); ++depth) {
    velocity += prop_at(sim, id - 1).velocity;
    id = prop_at(sim, id - 1).ground;
  }
  const size_t platform = objects.platform_index(id);
  return platform < objects.platforms.size()
             ? velocity + sim.state.rows<Platform>()[platform].velocity
             : velocity;
}

// What falls below this height is lost.
inline float kill_height(const SimView& sim) {
  return sim.geometry().mesh.bounds().low.z - sim.rules().fall_limit;
}

inline Vec3 zone_position(const SimView& sim, const ZoneSpec& zone) {
  return sim.local(zone.position) +
         sim.state.rows<Zone>()[&zone - sim.objects().zones.data()].offset;
}

inline bool is_home(const Flag& flag) { return flag.carrier == 0 && flag.back_at == 0; }

inline Vec3 flag_position(const SimView& sim, uint32_t index) {
  return sim.local(sim.objects().flags[index].position) + sim.state.rows<Flag>()[index].offset;
}

// The middle of its underside.
inline Vec3 object_position(const SimView& sim, const ObjectRef& object) {
  switch (object.kind) {
    case FPS_OBJECT_PROP: return prop_at(sim, object.index).position;
    case FPS_OBJECT_PLATFORM: return platform_mesh(sim, object.index).offset;
    case FPS_OBJECT_PICKUP: return sim.state.rows<Pickup>()[object.index].position;
    case FPS_OBJECT_FLAG: return flag_position(sim, object.index);
    case FPS_OBJECT_ZONE: {
      const ZoneSpec& zone = sim.objects().zones[object.index];
      return zone_position(sim, zone) + underside(zone.bounds);
    }
    default: return sim.local(object.spec->position);
  }
}

// Whether it is enabled, and neither destroyed nor taken.
inline bool is_present(const SimView& sim, const ObjectRef& object) {
  if (object.kind == FPS_OBJECT_PROP) return prop_at(sim, object.index).exists != 0;
  if (object.kind == FPS_OBJECT_PICKUP)
    return sim.state.rows<Pickup>()[object.index].available != 0;
  return sim.is_enabled(*object.spec);
}

}  // namespace fpssim
