// The `map` sensor: the level cut at the height of the eye, and seen from above.
#include "camera/pictures/lens.hpp"
#include "camera/pictures/picture.hpp"
#include "camera/pictures/top_view.hpp"
#include "camera/scene/zones.hpp"
#include "runtime/sim/combat/effects.hpp"
#include "runtime/sim/space/explored.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/sight.hpp"

namespace fpssim {
namespace {

void draw_structure(const Viewpoint& view, TopView& plan) {
  const SimView& sim = view.sim;
  const Bounds box = plan.bounds();
  const auto draw = [&](const TriangleMesh& mesh, Vec3 offset, Color color) {
    const std::span<uint32_t> ids = sim.scratch.triangle_ids;
    for (const uint32_t id :
         ids.first(mesh.gather(shifted(box, -offset), view.params.mask, ids.data())))
      plan.draw(shifted(mesh.triangles()[id], offset), color);
  };
  plan.label(SeenClass::level, 0);
  draw(sim.geometry().opaque, {}, white);
  for (const Hull& hull : sim.geometry().hulls) {
    const bool is_cut = hull.bounds.low.z < box.high.z && hull.bounds.high.z >= box.high.z;
    if (is_cut && overlaps(hull.bounds, box) && (hull.layers & view.params.mask) != 0)
      plan.draw_section(hull.corners, white);
  }
  for_each_platform(sim, box, [&](const MovingMesh& moving) {
    plan.label(SeenClass::platform, object_instance(moving.owner.object));
    draw(*moving.mesh, moving.offset, rgb(0xf0c830));
  });
}

void draw_map_objects(const Viewpoint& view, TopView& plan) {
  // By PickupKind.
  constexpr std::array pickup_colors{rgb(0x10e040), rgb(0xc0b040), rgb(0xc070ff),
                                     rgb(0xfff080), rgb(0xb0d4ff), rgb(0xff50d0)};
  static_assert(pickup_colors.size() == pickup_classes.size());
  const SimView& sim = view.sim;
  const Objects& objects = sim.objects();
  for (uint32_t index = 0; index < objects.zones.size(); ++index) {
    const std::optional<ZoneLook> look = look_of_zone(view, index);
    if (!look) continue;
    plan.label(look->seen, 0);
    plan.stamp(look->form, look->frame, dimmed(look->color, 0.7F));
  }
  for_each_prop(sim, plan.bounds(), view.params.mask, [&](uint32_t index) {
    const PropSpec& spec = objects.props[index];
    plan.label(SeenClass::prop, object_instance(spec.id));
    plan.stamp(form_of(spec.params.form.shape), frame_of(prop_solid(sim, index)), rgb(0xb08040));
  });
  for (uint32_t index = 0; index < objects.pickups.size(); ++index) {
    const Pickup& pickup = sim.state.rows<Pickup>()[index];
    if (pickup.available == 0) continue;
    const auto kind = static_cast<size_t>(objects.pickups[index].params.kind);
    plan.label(pickup_classes.at(kind), object_instance(objects.pickups[index].id));
    plan.stamp(Form::cylinder, frame_of(pickup_solid(pickup)), pickup_colors.at(kind));
  }
}

// Team-mates wherever they are, and enemies that no cover hides.
void draw_map_actors(const Viewpoint& view, TopView& plan) {
  const SimView& sim = view.sim;
  const Vec3 eye = eye_of(sim, view.viewer);
  const auto draw = [&](uint32_t slot, Color color) {
    const Actor& actor = sim.actor(slot);
    const bool is_friend = actor.team == sim.actor(view.viewer).team;
    Solid body = capsule_solid(body_of(sim, slot));
    // Whichever floor it is on.
    if (view.params.overview) body.centre.z = eye.z;
    const bool is_known = is_friend || view.params.overview;
    if (!overlaps(bounds_of(body), plan.bounds()) ||
        (!is_known && !is_partly_uncovered(sim, eye, slot, view.params.mask)))
      return;
    const float radius = body.round_radius;
    Frame nose =
        upright(body.centre, {radius, 0.3F * radius, body.half.z + radius}, sin_cos(actor.yaw));
    nose.centre = nose.at({1.2F, 0, 0});
    plan.label(is_friend ? SeenClass::ally : SeenClass::enemy, actor_instance(actor.id));
    plan.stamp(Form::box, nose, dimmed(color, 0.7F));
    plan.stamp(Form::cylinder, frame_of(body), color);
  };
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (slot != view.viewer && sim.actor(slot).alive() &&
        (sim.params(slot).body.layers & view.params.mask) != 0)
      draw(slot, view.team_color(sim.actor(slot).team));
  }
  draw(view.viewer, rgb(0x80ffff));
}

void draw_map_flags(const Viewpoint& view, TopView& plan) {
  const SimView& sim = view.sim;
  for (uint32_t index = 0; index < sim.objects().flags.size(); ++index) {
    const FlagSpec& spec = sim.objects().flags[index];
    if (!sim.is_enabled(spec)) continue;
    plan.label(SeenClass::flag, object_instance(spec.id));
    plan.stamp(Form::box, upright(flag_position(sim, index) + unit_z, {0.7F, 0.7F, 1}),
               view.team_color(spec.params.team));
  }
}

void draw_map_shots(const SimView& sim, TopView& plan) {
  const auto draw = [&](SeenClass seen, Vec3 position) {
    plan.label(seen, 0);
    plan.stamp(Form::cylinder, upright(position, splat(0.15F)), rgb(0xffb030));
  };
  for (const Projectile& projectile : sim.state.projectiles())
    draw(SeenClass::projectile, projectile.position);
  for (const Effect& effect : sim.state.effects()) {
    if (effect.kind == FPS_EFFECT_MARK && is_showing(sim, effect))
      draw(SeenClass::mark, effect.position);
  }
}

struct Framing {
  Vec3 middle;  // at the height of the eye
  SinCos top;
  float scale;  // pixels a metre
};

Framing framing_of(const Viewpoint& view) {
  const SensorParams& params = view.params;
  const Vec3 eye = eye_of(view.sim, view.viewer);
  const SinCos top = sin_cos(params.follow_yaw ? view.sim.actor(view.viewer).yaw : 90);
  const Framing usual{eye, top, 0.5F * static_cast<float>(params.columns) / params.range};
  if (!params.overview) return usual;
  const Bounds& level = view.sim.geometry().mesh.bounds();
  const Vec3 size = extent(level) + splat(1);
  const float scale =
      min(static_cast<float>(params.columns) / dot(size, magnitudes(right_axis(top))),
          static_cast<float>(params.rows) / dot(size, magnitudes(forward_axis(top))));
  return scale > usual.scale ? Framing{horizontal(centre(level)) + vertical(eye.z), top, scale}
                             : usual;
}

}  // namespace

void draw_map(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  const SensorParams& params = sensor.params;
  const Viewpoint view{sim, slot, params};
  const ExploredGrid grid(sim);
  const auto is_explored = [&, lines = sim.state.rows_of<Explored>(slot)](Vec3 point) {
    const std::optional<ExploredGrid::Cell> cell = grid.cell_at(point);
    return cell && (lines[cell->line].cells[cell->word] & cell->bit) != 0;
  };
  const Framing framing = framing_of(view);
  Canvas canvas;
  for_each_block(canvas, params.columns, params.rows, [&](const BlockPlace& place) {
    TopView plan(canvas, framing.middle, framing.top, framing.scale, params.range);
    draw_structure(view, plan);
    draw_map_objects(view, plan);
    if (params.seen_only) plan.keep_if(is_explored);
    draw_map_flags(view, plan);
    draw_map_actors(view, plan);
    if (params.overview) draw_map_shots(sim, plan);
    write_block(canvas, place, sensor, 0, out);
  });
}

}  // namespace fpssim
