#include "sense/object_views.hpp"

#include "sim/objects.hpp"
#include "sim/props.hpp"
#include "sim/spawners.hpp"

namespace fpssim {
namespace {

fps_object view_object(const Sim& sim, const ObjectSpec& spec, fps_object_kind kind, Vec3 position,
                       Vec3 size) {
  fps_object view{.health = -1, .id = spec.id, .kind = static_cast<uint32_t>(kind), .active = 1};
  store(view.position, sim.world(position));
  store(view.size, size);
  store(view.velocity, object_velocity(sim, spec.id));
  return view;
}

void add_form(fps_object& view, const ShapeParams& form) {
  constexpr std::array shapes{FPS_SHAPE_BOX, FPS_SHAPE_SPHERE, FPS_SHAPE_CYLINDER};
  view.shape = shapes.at(static_cast<size_t>(form.shape));
  view.yaw = wrap_degrees(form.yaw);
  store(view.size, form.size);
}

fps_object view_prop(const Sim& sim, const PropSpec& spec) {
  const Prop& prop = prop_at(sim, spec.id - 1);
  fps_object view = view_object(sim, spec, FPS_OBJECT_PROP, prop.position, {});
  add_form(view, spec.params.form);
  if (spec.params.health != unlimited) view.health = prop.health;
  view.active = prop.exists != 0 ? 1 : 0;
  view.asleep = is_asleep(sim, prop) ? 1 : 0;
  return view;
}

fps_object view_zone(const Sim& sim, const ZoneSpec& spec) {
  fps_object view =
      view_object(sim, spec, FPS_OBJECT_ZONE, sim.local(spec.position) + underside(spec.bounds),
                  extent(spec.bounds));
  view.shape = FPS_SHAPE_HULL;
  view.zone_kind = FPS_ZONE_SENSOR + static_cast<uint32_t>(spec.params.kind);
  if (spec.corners.empty()) add_form(view, spec.params.form);
  return view;
}

}  // namespace

std::vector<fps_object> view_objects(const Sim& sim) {
  const Objects& objects = sim.objects();
  std::vector<fps_object> views;
  views.reserve(count_of(objects));
  for (const PropSpec& spec : objects.props) views.push_back(view_prop(sim, spec));
  for (uint32_t i = 0; i < objects.platforms.size(); ++i) {
    const MovingMesh moving = platform_mesh(sim, i);
    views.push_back(view_object(sim, objects.platforms[i], FPS_OBJECT_PLATFORM, moving.offset,
                                extent(moving.mesh->bounds())));
  }
  for (const ZoneSpec& spec : objects.zones) views.push_back(view_zone(sim, spec));
  for (uint32_t i = 0; i < objects.pickups.size(); ++i) {
    const Pickup& pickup = sim.state.rows<Pickup>()[i];
    views.push_back(view_object(sim, objects.pickups[i], FPS_OBJECT_PICKUP, pickup.position, {}));
    views.back().active = pickup.available != 0 ? 1 : 0;
    views.back().pickup_kind =
        FPS_PICKUP_HEALTH + static_cast<uint32_t>(objects.pickups[i].params.kind);
  }
  for (uint32_t i = 0; i < objects.spawners.size(); ++i) {
    views.push_back(view_object(sim, objects.spawners[i], FPS_OBJECT_SPAWNER,
                                sim.local(objects.spawners[i].position), {}));
    views.back().active = still_to_spawn(sim, i) > 0 ? 1 : 0;
  }
  std::sort(views.begin(), views.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
  return views;
}

}  // namespace fpssim
