// `projectiles` and `pickups`: the nearest of each.
#include "runtime/sense/sensor_type.hpp"
#include "runtime/sense/sensors/nearest.hpp"
#include "runtime/sense/sensors/sensor_keys.hpp"
#include "runtime/sim/space/objects.hpp"

namespace fpssim {
namespace {

constexpr auto projectiles_keys = [] {
  using namespace sensor_keys;
  return std::array{kind_row,      fields_row,  count_row, range_row,
                    all_round_row, visible_row, mask_row,  speed_row(50)};
}();

const Projectile& projectile_in(const NearbyThing& thing) {
  return thing.sim.state.projectiles()[thing.index];
}
Vec3 projectile_velocity(const NearbyThing& thing) {
  return thing.velocity_share(projectile_in(thing).velocity);
}

// clang-format off
constexpr auto projectile_fields = std::tuple_cat(place_fields, std::tuple{
    FPSSIM_READING("velocity_forward", projectile_velocity(it).x),
    FPSSIM_READING("velocity_right", projectile_velocity(it).y),
    FPSSIM_READING("velocity_up", projectile_velocity(it).z),
    FPSSIM_READING("enemy", projectile_in(it).attack.team != it.viewer.team),
    FPSSIM_READING("time_left", static_cast<float>(projectile_in(it).ends_at - it.sim.now()) *
                                it.sim.model.dt / 5),
});
// clang-format on

void sense_projectiles(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  NearestThings nearest(sim, slot, sensor);
  const std::span<const Projectile> projectiles = sim.state.projectiles();
  const auto point_of = [&](uint32_t index) { return projectiles[index].position; };
  for (uint32_t i = 0; i < projectiles.size(); ++i) nearest.consider(i, i, point_of(i));
  nearest.write(projectile_fields, point_of, out);
}

constexpr auto pickups_keys = [] {
  using namespace sensor_keys;
  return std::array{kind_row,      fields_row,  count_row, range_row,
                    all_round_row, visible_row, mask_row};
}();

PickupKind pickup_kind(const NearbyThing& thing) {
  return thing.sim.objects().pickups[thing.index].params.kind;
}

// clang-format off
constexpr auto pickup_fields = std::tuple_cat(place_fields, std::tuple{
    FPSSIM_READING("health", pickup_kind(it) == PickupKind::health),
    FPSSIM_READING("ammo", pickup_kind(it) == PickupKind::ammo),
    FPSSIM_READING("weapon", pickup_kind(it) == PickupKind::weapon),
    FPSSIM_READING("armor", pickup_kind(it) == PickupKind::armor),
    FPSSIM_READING("power_up", it.sim.objects().pickups[it.index].effect.key != 0),
});
// clang-format on

void sense_pickups(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  NearestThings nearest(sim, slot, sensor);
  const std::span<const Pickup> pickups = sim.state.rows<Pickup>();
  const auto point_of = [&](uint32_t index) { return pickup_solid(pickups[index]).centre; };
  for (uint32_t i = 0; i < sim.objects().pickups.size(); ++i) {
    if (pickups[i].available != 0) nearest.consider(i, i, point_of(i));
  }
  nearest.write(pickup_fields, point_of, out);
}

}  // namespace

extern constinit const SensorType projectiles_sensor{
    .table = {"task.sensors.projectiles", projectiles_keys},
    .fields = reading_names<projectile_fields>,
    .shape = row_for_each_thing,
    .sense = sense_projectiles,
    .usual_fields = fields_before<projectile_fields>("time_left"),
};
extern constinit const SensorType pickups_sensor{
    .table = {"task.sensors.pickups", pickups_keys},
    .fields = reading_names<pickup_fields>,
    .shape = row_for_each_thing,
    .sense = sense_pickups,
    .usual_fields = fields_before<pickup_fields>("armor"),
};

}  // namespace fpssim
