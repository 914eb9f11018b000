#include "camera/scene/zones.hpp"

#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {
namespace {

ZoneLook look_of_kind(const Viewpoint& view, const ZoneSpec& zone, const Zone& state) {
  switch (zone.params.kind) {
    case ZoneKind::goal: return {SeenClass::goal, rgb(0x60ff50), 140};
    case ZoneKind::hurt: return {SeenClass::hurt, rgb(0xff9020), 90};
    case ZoneKind::launch: return {SeenClass::launch, rgb(0x40f0ff), 90};
    case ZoneKind::teleport: return {SeenClass::teleport, rgb(0xd060ff), 140};
    case ZoneKind::control:
      if (!is_live(view.sim, zone)) break;
      return {SeenClass::control, state.held_ticks != 0 ? view.team_color(state.holder) : white,
              50};
    case ZoneKind::ladder: return {SeenClass::ladder, rgb(0xe8b04a), 256};
    case ZoneKind::water: return {SeenClass::water, rgb(0x40a0f0), 140};
    case ZoneKind::sensor: break;
  }
  return {SeenClass::nothing, 0, 0};
}

// A ladder faces the way in which its zone is thinner, or a wall beside a square one.
bool faces_first_axis(const Stage& stage, const Frame& zone) {
  const float first = length(zone.axes[0]);
  const float second = length(zone.axes[1]);
  if (std::fabs(first - second) > 0.01F) return first < second;
  const Vec3 way = normalized(zone.axes[0]);
  const float reach = first + 0.5F;
  return stage.sim.geometry().opaque.blocks(zone.centre - way * reach, way, 2 * reach,
                                            stage.params.mask);
}

// Two rails and their rungs, in the middle of the zone.
void draw_ladder(const Stage& stage, const ZoneLook& look) {
  constexpr float bar = 0.04F;    // m: half of its thickness
  constexpr float pitch = 0.35F;  // m between rungs
  constexpr float most_rungs = 200;
  const Frame& zone = look.frame;
  if (!stage.painter.may_show(zone)) return;
  const Vec3 across = zone.axes[faces_first_axis(stage, zone) ? 1 : 0];
  const Vec3 side = normalized(across) * bar;
  const Vec3 out = cross(side, unit_z);
  const Vec3 up = zone.axes[2];
  for (const Vec3 offset : {across - side, side - across})
    stage.painter.draw(
        {Form::box, {zone.centre + offset, {out, side, up}}, dimmed(look.color, 0.7F)});
  const auto rungs = static_cast<int32_t>(clamp(2 * up.z / pitch, 1, most_rungs));
  for (int32_t rung = 0; rung < rungs; ++rung) {
    const float share = static_cast<float>(2 * rung + 1) / static_cast<float>(rungs) - 1;
    stage.painter.draw({Form::box,
                        {zone.centre + up * share, {out * 0.8F, across - side, vertical(bar)}},
                        look.color});
  }
}

}  // namespace

std::optional<ZoneLook> look_of_zone(const Viewpoint& view, uint32_t index) {
  const SimView& sim = view.sim;
  const ZoneSpec& zone = sim.objects().zones[index];
  ZoneLook look = look_of_kind(view, zone, sim.state.rows<Zone>()[index]);
  if (look.seen == SeenClass::nothing || !sim.is_enabled(zone)) return std::nullopt;
  const bool is_hull = !zone.corners.empty();
  Solid solid = is_hull ? box_solid(centre(zone.bounds), extent(zone.bounds), {}) : zone.solid;
  // So that the floor that it stands on is inside it.
  solid.half.z += 0.03F;
  look.form = is_hull ? Form::box : form_of(zone.params.form.shape);
  look.frame = frame_of(shifted(solid, zone_position(sim, zone)));
  return look;
}

void draw_zones(Stage& stage) {
  const Theme& theme = stage.theme;
  for (uint32_t index = 0; index < stage.sim.objects().zones.size(); ++index) {
    const std::optional<ZoneLook> look = look_of_zone(stage, index);
    if (!look) continue;
    const auto fill = [&](const Texture& texture, Filling filling) {
      stage.painter.draw_volume({look->form, look->frame, look->color, true}, texture,
                                look->opacity, filling);
    };
    stage.painter.label(look->seen, 0);
    switch (look->seen) {
      case SeenClass::ladder: draw_ladder(stage, *look); break;
      case SeenClass::water: fill(theme.water, Filling::water); break;
      case SeenClass::hurt: fill(theme.lava, Filling::lava); break;
      default: fill(theme.level.plain, Filling::haze);
    }
  }
}

}  // namespace fpssim
