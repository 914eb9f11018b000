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
    case ZoneKind::ladder:
    case ZoneKind::water:
    case ZoneKind::sensor: break;
  }
  return {SeenClass::nothing, 0, 0};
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
  for (uint32_t index = 0; index < stage.sim.objects().zones.size(); ++index) {
    const std::optional<ZoneLook> look = look_of_zone(stage, index);
    if (!look) continue;
    const bool is_liquid = look->seen == SeenClass::hurt;
    stage.painter.label(look->seen, 0);
    stage.painter.draw_haze({look->form, look->frame, look->color, true},
                            is_liquid ? stage.theme.zones : stage.theme.level.plain, look->opacity,
                            is_liquid);
  }
}

}  // namespace fpssim
