// `zones` and `flags`: the nearest of each.
#include "runtime/sense/sensor_type.hpp"
#include "runtime/sense/sensors/nearest.hpp"
#include "runtime/sense/sensors/sensor_keys.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {
namespace {

// Players are told where their objectives are, so by default walls hide nothing.
constexpr auto objective_keys(auto... own) {
  using namespace sensor_keys;
  return std::array{kind_row,
                    fields_row,
                    count_row,
                    real(FPSSIM_KEY(range), 200, 0.01, 100'000, "m",
                         "How far it senses. Distances are fractions of this."),
                    all_round_row,
                    flag(FPSSIM_KEY(visible_only), false, visible_row.help),
                    mask_row,
                    own...};
}

constexpr auto zones_keys = objective_keys();
constexpr auto flags_keys = [] {
  using namespace sensor_keys;
  return objective_keys(choice(FPSSIM_KEY(team), 0, team_choices, "Whose flags it senses."));
}();

// The fields of the way to a thing, where place(thing) is on the floor. All are 0 with no navmesh.
constexpr auto way_fields(auto place) {
  const auto route = [place](const NearbyThing& it) {
    if (!it.route)
      it.route = route_to(it.sim, it.sim.slot_of(it.viewer.id), place(it)).value_or(GoalRoute{});
    return *it.route;
  };
  return std::tuple{
      Reading{"route_distance",
              [route](const NearbyThing& it) { return route(it).distance / it.params.range; }},
      Reading{"route_forward",
              [route](const NearbyThing& it) { return in_frame(route(it).direction, it.yaw).x; }},
      Reading{"route_right",
              [route](const NearbyThing& it) { return in_frame(route(it).direction, it.yaw).y; }}};
}

const ZoneSpec& zone_in(const NearbyThing& thing) { return thing.sim.objects().zones[thing.index]; }

// 1 for the viewer's team, -1 for another, and 0 for nobody.
int holder_of(const NearbyThing& thing) {
  const Zone& zone = thing.sim.state.rows<Zone>()[thing.index];
  return zone.held_ticks == 0 ? 0 : zone.holder == thing.viewer.team ? 1 : -1;
}

// clang-format off
constexpr auto zone_fields = std::tuple_cat(place_fields, std::tuple{
    FPSSIM_READING("inside", is_in_zone(it.sim, it.sim.slot_of(it.viewer.id), it.index)),
    FPSSIM_READING("goal", zone_in(it).params.kind == ZoneKind::goal),
    FPSSIM_READING("hurt", zone_in(it).params.kind == ZoneKind::hurt),
    FPSSIM_READING("launch", zone_in(it).params.kind == ZoneKind::launch),
    FPSSIM_READING("teleport", zone_in(it).params.kind == ZoneKind::teleport),
    FPSSIM_READING("control", zone_in(it).params.kind == ZoneKind::control),
    FPSSIM_READING("live", is_live(it.sim, zone_in(it))),
    FPSSIM_READING("holder", holder_of(it)),
}, way_fields([](const NearbyThing& it) {
  return zone_position(it.sim, zone_in(it)) + underside(zone_in(it).bounds);
}));
// clang-format on

void sense_zones(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  NearestThings nearest(sim, slot, sensor);
  const std::span<const ZoneSpec> zones = sim.objects().zones;
  const auto point_of = [&](uint32_t index) {
    return zone_position(sim, zones[index]) + centre(zones[index].bounds);
  };
  for (uint32_t i = 0; i < zones.size(); ++i) {
    if (sim.is_enabled(zones[i])) nearest.consider(i, i, point_of(i));
  }
  nearest.write(zone_fields, point_of, out);
}

const Flag& flag_in(const NearbyThing& thing) { return thing.sim.state.rows<Flag>()[thing.index]; }

// clang-format off
constexpr auto flag_fields = std::tuple_cat(place_fields, std::tuple{
    FPSSIM_READING("enemy", it.sim.objects().flags[it.index].params.team != it.viewer.team),
    FPSSIM_READING("home", is_home(flag_in(it))),
    FPSSIM_READING("carried", flag_in(it).carrier != 0),
    FPSSIM_READING("in_hand", flag_in(it).carrier == it.viewer.id),
}, way_fields([](const NearbyThing& it) { return flag_position(it.sim, it.index); }));
// clang-format on

void sense_flags(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  NearestThings nearest(sim, slot, sensor);
  const auto point_of = [&](uint32_t index) { return flag_position(sim, index) + unit_z; };
  for (uint32_t i = 0; i < sim.objects().flags.size(); ++i) {
    const FlagSpec& flag = sim.objects().flags[i];
    const TeamChoice unwanted =
        flag.params.team != sim.actor(slot).team ? TeamChoice::friends : TeamChoice::enemies;
    if (sim.is_enabled(flag) && sensor.params.team != unwanted) nearest.consider(i, i, point_of(i));
  }
  nearest.write(flag_fields, point_of, out);
}

}  // namespace

extern constinit const SensorType zones_sensor{
    .table = {"task.sensors.zones", zones_keys},
    .fields = reading_names<zone_fields>,
    .shape = row_for_each_thing,
    .sense = sense_zones,
    .usual_fields = fields_before<zone_fields>("route_distance"),
};

extern constinit const SensorType flags_sensor{
    .table = {"task.sensors.flags", flags_keys},
    .fields = reading_names<flag_fields>,
    .shape = row_for_each_thing,
    .sense = sense_flags,
    .usual_fields = fields_before<flag_fields>("route_distance"),
};

}  // namespace fpssim
