

#include "runtime/sense/object_views.hpp"

#include "runtime/sim/bodies/props.hpp"
#include "runtime/sim/match/spawners.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/zone_queries.hpp"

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
  add_form(view, spec.params.form);
  if (spec.params.health != unlimited) view.health = prop.health;
  view.asleep = is_asleep(sim, prop) ? 1 : 0;
}

void add_details(const SimView& sim, const PlatformSpec& spec, uint32_t index, fps_object& view) {
  // It turns about its hinge, and its triangles about its position.
  const float angle = spec.poses.empty()
                          ? 0
                          : spec.params.swing *
                                static_cast<float>(&pose_of(sim, index) - spec.poses.data()) /
                                static_cast<float>(spec.poses.size() - 1);
  view.yaw = wrap_degrees(angle);
  if (angle != 0)
    store(view.position,
          sim.world(sim.local(spec.position) + spec.hinge - rotated(spec.hinge, sin_cos(angle))));
  store(view.size, extent(spec.mesh.bounds()));
}

void add_details(const SimView& sim, const ZoneSpec& spec, uint32_t index, fps_object& view) {
  if (spec.params.kind == ZoneKind::control) view.active = is_live(sim, spec) ? 1 : 0;
  if (const Zone& zone = sim.state.rows<Zone>()[index]; zone.held_ticks != 0)
    view.team = zone.holder;
  store(view.size, extent(spec.bounds));
  view.shape = FPS_SHAPE_HULL;
  view.zone_kind = FPS_ZONE_SENSOR + static_cast<uint32_t>(spec.params.kind);
  if (spec.corners.empty()) add_form(view, spec.params.form);
}

void add_details(const SimView& /*sim*/, const PickupSpec& spec, uint32_t /*index*/,
                 fps_object& view) {
  view.pickup_kind = FPS_PICKUP_HEALTH + static_cast<uint32_t>(spec.params.kind);
}

void add_details(const SimView& sim, const SpawnerSpec& /*spec*/, uint32_t index,
                 fps_object& view) {
  view.active = still_to_spawn(sim, index) > 0 ? 1 : 0;
}

void add_details(const SimView& sim, const FlagSpec& spec, uint32_t index, fps_object& view) {
  view.team = spec.params.team;
  view.carrier = sim.state.rows<Flag>()[index].carrier;
}

}  // namespace

void view_objects(const SimView& sim, Sink<fps_object> out) {
  for_each_object_kind([&](auto list) {
    uint32_t index = 0;
    for (const auto& spec : sim.objects().*list) {
      const ObjectRef object{&spec, spec.kind.number, index};
      fps_object view{.health = -1,
                      .id = spec.id,
                      .kind = static_cast<uint32_t>(spec.kind.number),
                      .active = is_present(sim, object),
                      .team = FPS_NO_TEAM};
      store(view.position, sim.world(object_position(sim, object)));
      store(view.velocity, object_velocity(sim, spec.id));
      add_details(sim, spec, index++, view);
      out(view);
    }
  });
}

}  // namespace fpssim
