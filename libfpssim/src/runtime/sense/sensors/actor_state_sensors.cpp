// `self`, an actor's own state, and `global`, that of everybody.
#include "runtime/sense/sensor_type.hpp"
#include "runtime/sense/sensors/readout.hpp"
#include "runtime/sense/sensors/sensor_keys.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/combat/shots.hpp"
#include "runtime/sim/space/media_queries.hpp"

namespace fpssim {
namespace {

// From -1 to 1 across the level's bounds, with headroom for those who stand on its top.
Vec3 place_in_level(const SimView& sim, Vec3 position) {
  Bounds bounds = sim.geometry().mesh.bounds();
  bounds.high.z += 2;
  const Vec3 offset = position - centre(bounds);
  const Vec3 half = max(extent(bounds) * 0.5F, splat(1));
  return {offset.x / half.x, offset.y / half.y, offset.z / half.z};
}

struct Rounds {
  float ammo = 0;  // shares of a full load
  float magazine = 0;
  bool ready = false;
};

Rounds rounds_of(const SimView& sim, uint32_t slot) {
  const Weapon* weapon = weapon_in_hand(sim, slot);
  if (weapon == nullptr) return {};
  const WeaponParams params = sim.weapon_params(slot, sim.actor(slot).weapon);
  const auto share = [](int32_t left, int32_t full) {
    return left == endless ? 1 : static_cast<float>(left) / static_cast<float>(std::max(full, 1));
  };
  const uint32_t next_tick = sim.now() + 1;
  const bool is_loaded =
      weapon->reloaded_at != 0 ? weapon->reloaded_at <= next_tick : weapon->magazine != 0;
  return {share(weapon->ammo, ammo_limit(sim, slot, sim.actor(slot).weapon)),
          share(weapon->magazine, params.magazine),
          weapon->ammo != 0 && is_loaded && weapon->ready_at <= next_tick};
}

// A share of the most that its weapon can have on the next tick.
float bloom_share(const SimView& sim, uint32_t slot) {
  if (weapon_in_hand(sim, slot) == nullptr) return 0;
  const WeaponParams params = sim.weapon_params(slot, sim.actor(slot).weapon);
  return (spread_at(sim, slot, params, sim.now() + 1) - params.spread) /
         max(params.max_bloom, 1e-9F);
}

float overheal_share(const SimView& sim, uint32_t slot) {
  const HealthParams& params = sim.params(slot).health;
  return max(sim.actor(slot).health - params.max, 0) / max(params.overheal, 1e-9F);
}

float share_of_time_left(const SimView& sim) {
  const Ticks limit = sim.rules().time_limit;
  return limit <= 0 ? 1 : 1 - static_cast<float>(sim.round_ticks()) / static_cast<float>(limit);
}

struct SensedState {
  const SimView& sim;
  const Actor& viewer;
  const Actor& actor;
  uint32_t slot;
  float health;  // a share of its most
  Rounds rounds;
  SinCos yaw;
  Vec3 place;
  Vec3 velocity;  // a share of max_speed
};

SensedState state_of(const SimView& sim, uint32_t slot, uint32_t viewer) {
  const Actor& actor = sim.actor(slot);
  return {sim,
          sim.actor(viewer),
          actor,
          slot,
          health_share(sim, slot),
          rounds_of(sim, slot),
          sin_cos(actor.yaw),
          place_in_level(sim, actor.motion.position)};
}

constexpr auto self_keys = [] {
  using namespace sensor_keys;
  return std::array{kind_row, fields_row, speed_row(10)};
}();

// clang-format off
constexpr std::tuple self_fields{
    FPSSIM_READING("alive", it.actor.alive()),
    FPSSIM_READING("health", it.health),
    FPSSIM_READING("ammo", it.rounds.ammo),
    FPSSIM_READING("magazine", it.rounds.magazine),
    FPSSIM_READING("ready", it.rounds.ready),
    FPSSIM_READING("weapon_slot", static_cast<float>(it.actor.weapon + 1) /
                                  static_cast<float>(std::max(it.sim.model.capacity.weapons, 8))),
    FPSSIM_READING("velocity_forward", it.velocity.x),
    FPSSIM_READING("velocity_right", it.velocity.y),
    FPSSIM_READING("velocity_up", it.velocity.z),
    FPSSIM_READING("grounded", it.actor.motion.grounded != 0),
    FPSSIM_READING("crouched", it.actor.motion.crouched != 0),
    FPSSIM_READING("pitch", it.actor.pitch / 90),
    FPSSIM_READING("yaw_cos", it.yaw.cos),
    FPSSIM_READING("yaw_sin", it.yaw.sin),
    FPSSIM_READING("x", it.place.x),
    FPSSIM_READING("y", it.place.y),
    FPSSIM_READING("z", it.place.z),
    FPSSIM_READING("time_left", share_of_time_left(it.sim)),
    FPSSIM_READING("armor", armor_share(it.sim, it.slot)),
    FPSSIM_READING("overheal", overheal_share(it.sim, it.slot)),
    FPSSIM_READING("power_up", it.actor.has_power_ups),
    FPSSIM_READING("bloom", bloom_share(it.sim, it.slot)),
    FPSSIM_READING("climbing", is_climbing(it.sim, it.slot, immersion_of(it.sim, it.slot))),
    FPSSIM_READING("swimming", immersion_of(it.sim, it.slot).swims()),
    FPSSIM_READING("breath", breath_share(it.sim, it.slot)),
};
// clang-format on

void sense_self(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  SensedState self = state_of(sim, slot, slot);
  self.velocity = in_frame(self.actor.motion.velocity, self.yaw) / sensor.params.max_speed;
  write_fields(sensor, self_fields, self, out);
}

// clang-format off
constexpr std::tuple global_fields{
    FPSSIM_READING("alive", 1),
    FPSSIM_READING("self", &it.actor == &it.viewer),
    FPSSIM_READING("enemy", it.actor.team != it.viewer.team),
    FPSSIM_READING("health", it.health),
    FPSSIM_READING("ammo", it.rounds.ammo),
    FPSSIM_READING("x", it.place.x),
    FPSSIM_READING("y", it.place.y),
    FPSSIM_READING("z", it.place.z),
    FPSSIM_READING("velocity_x", it.velocity.x),
    FPSSIM_READING("velocity_y", it.velocity.y),
    FPSSIM_READING("velocity_z", it.velocity.z),
    FPSSIM_READING("pitch", it.actor.pitch / 90),
    FPSSIM_READING("yaw_cos", it.yaw.cos),
    FPSSIM_READING("yaw_sin", it.yaw.sin),
    FPSSIM_READING("armor", armor_share(it.sim, it.slot)),
    FPSSIM_READING("power_up", it.actor.has_power_ups),
};
// clang-format on

SensorShape row_for_each_slot(const SensorSpec& sensor, const Model& model) {
  return {{static_cast<uint32_t>(model.capacity.actors), field_count(sensor)}, 2};
}

void sense_everyone(const SimView& sim, uint32_t viewer, const SensorSpec& sensor, float* out) {
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (!sim.actor(slot).alive()) {
      out = std::fill_n(out, field_count(sensor), 0.0F);
      continue;
    }
    SensedState other = state_of(sim, slot, viewer);
    other.velocity = other.actor.motion.velocity / sensor.params.max_speed;
    out = write_fields(sensor, global_fields, other, out);
  }
}

}  // namespace

extern constinit const SensorType self_sensor{
    .table = {"task.sensors.self", self_keys},
    .fields = reading_names<self_fields>,
    .shape = one_row,
    .sense = sense_self,
    .usual_fields = fields_before<self_fields>("armor"),
};
extern constinit const SensorType global_sensor{
    .table = {"task.sensors.global", self_keys},
    .fields = reading_names<global_fields>,
    .shape = row_for_each_slot,
    .sense = sense_everyone,
    .usual_fields = fields_before<global_fields>("armor"),
};

}  // namespace fpssim
