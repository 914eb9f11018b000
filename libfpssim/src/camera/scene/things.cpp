#include "camera/scene/things.hpp"

#include "runtime/sim/combat/effects.hpp"
#include "runtime/sim/space/objects.hpp"

namespace fpssim {
namespace {

constexpr Color gunmetal = rgb(0x484c54);
constexpr Color brass = rgb(0xf0c040);
constexpr Color flame = rgb(0xffb030);
constexpr Color spark = rgb(0xfff8c0);
// Long enough for an agent that looks every few ticks to see each shot.
constexpr double flash_seconds = 0.1;

// Draws parts that are given in the coordinates of one frame.
struct Assembly {
  const Painter& painter;
  Frame frame;

  void add(Form form, Vec3 centre, Vec3 half, Color color, bool glows = false) const {
    painter.draw({form, frame.placed(upright(centre, half)), color, glows});
  }
};

void draw_prop(const Assembly& prop, ShapeKind shape, Color given) {
  const auto color_or = [&](Color usual) { return given != no_color ? given : usual; };
  if (shape == ShapeKind::sphere)
    return prop.add(Form::ball, {}, splat(1), color_or(rgb(0xd8d0c0)));
  const Color color = color_or(shape == ShapeKind::box ? rgb(0xd0a060) : rgb(0x68906c));
  const Color trim = dimmed(color, 0.62F);
  prop.add(form_of(shape), {}, {0.95F, 0.95F, 0.99F}, color);
  for (const float end : {-0.88F, 0.88F}) {
    prop.add(form_of(shape), vertical(end), {1, 1, 0.1F}, trim);
    if (shape != ShapeKind::box) continue;
    for (const float side : {-0.88F, 0.88F})
      prop.add(Form::box, {end, side, 0}, {0.12F, 0.12F, 1}, trim);
  }
}

// In a frame that is a cube about it.
void draw_pickup(const Assembly& pickup, PickupKind kind) {
  switch (kind) {
    case PickupKind::health:
      pickup.add(Form::box, vertical(-0.25F), {0.68F, 0.68F, 0.7F}, white);
      for (const Vec3 half :
           {Vec3{0.7F, 0.16F, 0.5F}, Vec3{0.7F, 0.5F, 0.16F}, Vec3{0.16F, 0.7F, 0.5F},
            Vec3{0.5F, 0.7F, 0.16F}, Vec3{0.16F, 0.5F, 0.72F}, Vec3{0.5F, 0.16F, 0.72F}})
        pickup.add(Form::box, vertical(-0.25F), half, rgb(0x10c040), true);
      return;
    case PickupKind::ammo:
      pickup.add(Form::box, vertical(-0.6F), {0.5F, 0.8F, 0.4F}, rgb(0x708038));
      for (const float y : {-0.5F, 0.0F, 0.5F})
        pickup.add(Form::ball, {0, y, 0}, {0.22F, 0.22F, 0.8F}, brass);
      return;
    case PickupKind::weapon:
      pickup.add(Form::cylinder, vertical(-0.9F), {1, 1, 0.1F}, rgb(0xc070ff), true);
      pickup.add(Form::box, {-0.3F, 0, 0.35F}, {0.6F, 0.2F, 0.28F}, gunmetal);
      pickup.add(Form::box, {0.6F, 0, 0.45F}, {0.38F, 0.12F, 0.12F}, rgb(0xd0d4dc));
      pickup.add(Form::box, {-0.45F, 0, -0.25F}, {0.18F, 0.16F, 0.4F}, rgb(0xa06830));
      return;
    case PickupKind::armor:
      pickup.add(Form::box, vertical(-0.2F), {0.3F, 0.6F, 0.7F}, rgb(0x3080f0));
      pickup.add(Form::box, vertical(0.55F), {0.34F, 0.95F, 0.2F}, rgb(0xb0d4ff));
      return;
    case PickupKind::power_up:
      pickup.add(Form::ball, {}, {0.8F, 0.8F, 0.8F}, rgb(0xff50d0), true);
      return;
    case PickupKind::item:
      pickup.add(Form::ball, vertical(0.1F), {0.6F, 0.6F, 0.9F}, brass);
      pickup.add(Form::ball, vertical(0.1F), {1, 1, 0.15F}, spark, true);
      return;
  }
}

void draw_flag(Stage& stage, uint32_t index) {
  const SimView& sim = stage.sim;
  const FlagSpec& spec = sim.objects().flags[index];
  const uint32_t carrier = sim.state.rows<Flag>()[index].carrier;
  if (!sim.is_enabled(spec) || carrier == sim.actor(stage.viewer).id) return;
  // A carried one shows above the head.
  const Vec3 foot = flag_position(sim, index) + vertical(carrier != 0 ? 0.9F : 0);
  if (!stage.painter.may_show(upright(foot + unit_z, {0.9F, 0.9F, 1.1F}))) return;
  stage.painter.label(SeenClass::flag, object_instance(spec.id));
  const Assembly flag{stage.painter, upright(foot, splat(1), sin_cos(45))};
  const Color color = stage.team_color(spec.params.team);
  flag.add(Form::box, unit_z, {0.04F, 0.04F, 1}, rgb(0xe0e0e0));
  // The cloth is folded, so that it is never seen edge-on.
  flag.add(Form::box, {0.3F, 0, 1.65F}, {0.3F, 0.03F, 0.32F}, color, true);
  flag.add(Form::box, {0.58F, 0.2F, 1.65F}, {0.03F, 0.22F, 0.32F}, dimmed(color, 0.8F), true);
}

bool is_fresh(const SimView& sim, const Effect& effect) {
  const Rules& rules = sim.rules();
  const Ticks lifetime =
      effect.kind == FPS_EFFECT_MARK ? rules.mark_lifetime : rules.muzzle_flash_lifetime;
  return int64_t{sim.now()} - (int64_t{effect.ends_at} - lifetime) <
         std::max<int64_t>(sim.ticks(flash_seconds), 1);
}

bool is_grenade(const SimView& sim, const Projectile& projectile) {
  const std::span<const WeaponParams> named = weapons_named(sim.model, projectile.weapon);
  return projectile.variant != 0 && projectile.variant <= named.size() &&
         named[projectile.variant - 1].fuse != never;
}

// With its third axis along `way`.
Frame facing(Vec3 centre, Vec3 way, float radius, float half_length) {
  const Vec3 side = normalized(cross(way, unit_z), {1, 0, 0});
  return {centre, {side * radius, cross(way, side) * radius, way * half_length}};
}

void draw_flash(Painter& painter, Vec3 centre, Vec3 way, float size) {
  painter.label(SeenClass::flash, 0);
  painter.draw({Form::ball, facing(centre, way, size, 0.3F * size), flame, true});
  painter.draw({Form::ball, facing(centre, way, 0.55F * size, 1.3F * size), spark, true});
}

void draw_mark(Stage& stage, const Effect& mark) {
  const Frame spot = facing(mark.position, mark.normal, 0.08F, 0.01F);
  if (!stage.painter.may_show(upright(mark.position, splat(0.15F)))) return;
  stage.painter.label(SeenClass::mark, 0);
  if (is_fresh(stage.sim, mark))
    return stage.painter.draw({Form::ball, upright(mark.position, splat(0.11F)), spark, true});
  // One on something that moves would be left hanging in the air.
  if (stage.sim.geometry().opaque.blocks(mark.position + mark.normal * 0.02F, -mark.normal, 0.04F,
                                         stage.params.mask))
    stage.painter.draw({Form::ball, spot, rgb(0x181410), true});
}

}  // namespace

void draw_objects(Stage& stage) {
  const SimView& sim = stage.sim;
  const Objects& objects = sim.objects();
  Painter& painter = stage.painter;
  for (uint32_t index = 0; index < objects.props.size(); ++index) {
    const PropSpec& spec = objects.props[index];
    if (prop_at(sim, index).exists == 0 || (spec.params.layers & stage.params.mask) == 0) continue;
    const Frame frame = frame_of(prop_solid(sim, index));
    if (!painter.may_show(frame)) continue;
    painter.label(SeenClass::prop, object_instance(spec.id));
    draw_prop({painter, frame}, spec.params.form.shape, spec.color);
  }
  for (uint32_t index = 0; index < objects.pickups.size(); ++index) {
    const PickupSpec& spec = objects.pickups[index];
    const Pickup& pickup = sim.state.rows<Pickup>()[index];
    Solid solid = pickup_solid(pickup);
    solid.yaw = sin_cos(30);
    if (pickup.available == 0 || !painter.may_show(frame_of(solid))) continue;
    painter.label(pickup_classes.at(static_cast<size_t>(spec.params.kind)),
                  object_instance(spec.id));
    draw_pickup({painter, frame_of(solid)}, spec.params.kind);
  }
  for (uint32_t index = 0; index < objects.flags.size(); ++index) draw_flag(stage, index);
}

void draw_shots(Stage& stage) {
  const SimView& sim = stage.sim;
  Painter& painter = stage.painter;
  painter.label(SeenClass::projectile, 0);
  for (const Projectile& projectile : sim.state.projectiles()) {
    if (is_grenade(sim, projectile)) {
      painter.draw({Form::ball, upright(projectile.position, splat(0.13F)), rgb(0x486030)});
      painter.draw({Form::ball, upright(projectile.position, {0.15F, 0.15F, 0.05F}), flame, true});
      continue;
    }
    const Vec3 way = normalized(projectile.velocity, unit_z);
    painter.draw({Form::ball, upright(projectile.position, splat(0.15F)), rgb(0xff6818), true});
    painter.draw({Form::ball, facing(projectile.position, way, 0.11F, 0.24F), spark, true});
  }
  for (const Effect& effect : sim.state.effects()) {
    if (!is_showing(sim, effect)) continue;
    if (effect.kind == FPS_EFFECT_MARK) {
      draw_mark(stage, effect);
    } else if (effect.actor != sim.actor(stage.viewer).id && is_fresh(sim, effect)) {
      // Many muzzles are at the eye, and a flash belongs at the end of the barrel.
      draw_flash(painter, effect.position + effect.normal * 0.55F - vertical(0.12F), effect.normal,
                 0.2F);
    }
  }
}

void draw_held_weapon(Stage& stage, const Lens& lens) {
  const SimView& sim = stage.sim;
  const Actor& viewer = sim.actor(stage.viewer);
  if (!viewer.alive() || sim.profile(stage.viewer).weapons.empty()) return;
  bool has_fired = false;
  for (const Effect& effect : sim.state.effects()) {
    has_fired |= effect.kind == FPS_EFFECT_MUZZLE_FLASH && effect.actor == viewer.id &&
                 is_showing(sim, effect) && is_fresh(sim, effect);
  }
  // It is small and near, so that it stays within the body and out of walls.
  constexpr float scale = 0.1F;
  const Vec3 place = lens.forward * (has_fired ? 0.88F : 1) + lens.right * 0.3F + lens.down * 0.5F;
  const Assembly gun{
      stage.painter,
      {lens.eye + place * scale, {lens.forward * scale, lens.right * -scale, lens.down * -scale}}};
  stage.painter.label(SeenClass::ally, actor_instance(viewer.id));
  gun.add(Form::box, {-0.1F, 0, 0}, {0.32F, 0.065F, 0.07F}, gunmetal);
  gun.add(Form::box, {0.4F, 0, 0.02F}, {0.25F, 0.035F, 0.035F}, rgb(0x9098a4));
  gun.add(Form::box, {0.05F, 0, 0.08F}, {0.14F, 0.02F, 0.02F}, rgb(0x24262a));
  gun.add(Form::ball, {-0.1F, 0.02F, -0.13F}, {0.2F, 0.11F, 0.11F}, stage.team_color(viewer.team));
  if (has_fired) draw_flash(stage.painter, gun.frame.at({0.85F, 0, 0.03F}), lens.forward, 0.02F);
}

}  // namespace fpssim
