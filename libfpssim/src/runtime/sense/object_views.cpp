
#include "runtime/sense/object_views.hpp"

#include "runtime/sim/bodies/props.hpp"
#include "runtime/sim/match/spawners.hpp"
#include "runtime/sim/space/objects.hpp"

namespace fpssim {
namespace {

void add_form(fps_object& view, const ShapeParams& form) {
  constexpr std::array shapes{FPS_SHAPE_BOX, FPS_SHAPE_SPHERE, FPS_SHAPE_CYLINDER};
  view.shape = shapes.at(static_cast<size_t>(form.shape));
  view.yaw = wrap_degrees(form.yaw);
  store(view.size, form.size);
}

// Each of these fills in what is particular to its kind. `index` is in that kind's list.
[[maybe_unused]] void add_details(const SimView& /*sim*/, const ObjectSpec& /*spec*/,
                                  uint32_t /*index*/, fps_object& /*view*/) {}

void add_details(const SimView& sim, const PropSpec& spec, uint32_t index, fps_object& view) {
  const Prop& prop = prop_at(sim, index);
  store(view.position, sim.world(prop.position));
  add_form(view, spec.params.form);
  if (spec.params.health != unlimited) view.health = prop.health;
  view.active = prop.exists != 0 ? 1 : 0;
  view.asleep = is_asleep(sim, prop) ? 1 : 0;
}

void add_details(const SimView& sim, const PlatformSpec& spec, uint32_t index, fps_object& view) {
  store(view.position, sim.world(platform_mesh(sim, index).offset));
  store(view.size, extent(spec.mesh.bounds()));
}

void add_details(const SimView& sim, const ZoneSpec& spec, uint32_t /*index*/, fps_object& view) {
  store(view.position, sim.world(sim.local(spec.position) + underside(spec.bounds)));
  store(view.size, extent(spec.bounds));
  view.shape = FPS_SHAPE_HULL;
  view.zone_kind = FPS_ZONE_SENSOR + static_cast<uint32_t>(spec.params.kind);
  if (spec.corners.empty()) add_form(view, spec.params.form);
}

void add_details(const SimView& sim, const PickupSpec& spec, uint32_t index, fps_object& view) {
  const Pickup& pickup = sim.state.rows<Pickup>()[index];
  store(view.position, sim.world(pickup.position));
  view.active = pickup.available != 0 ? 1 : 0;
  view.pickup_kind = FPS_PICKUP_HEALTH + static_cast<uint32_t>(spec.params.kind);
}

void add_details(const SimView& sim, const SpawnerSpec& /*spec*/, uint32_t index,
                 fps_object& view) {
  view.active = still_to_spawn(sim, index) > 0 ? 1 : 0;
}

}  // namespace

void view_objects(const SimView& sim, Sink<fps_object> out) {
  for_each_object_kind([&](auto list) {
    uint32_t index = 0;
    for (const auto& spec : sim.objects().*list) {
      fps_object view{.health = -1,
                      .id = spec.id,
                      .kind = static_cast<uint32_t>(spec.kind.number),
                      .active = 1};
      store(view.position, sim.world(sim.local(spec.position)));
      store(view.velocity, object_velocity(sim, spec.id));
      add_details(sim, spec, index++, view);
      out(view);
    }
  });
}

}  // namespace fpssim
