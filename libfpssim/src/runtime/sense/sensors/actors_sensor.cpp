// `actors`: the nearest that it sees, has seen or is told of.
#include "runtime/sense/sensor_type.hpp"
#include "runtime/sense/sensors/nearest.hpp"
#include "runtime/sense/sensors/sensor_keys.hpp"
#include "runtime/sim/space/sight.hpp"

namespace fpssim {
namespace {

constexpr auto actors_keys = [] {
  using namespace sensor_keys;
  return std::array{
      kind_row,
      fields_row,
      count_row,
      choice(FPSSIM_KEY(team), 0, team_choices, "Whom it senses."),
      range_row,
      all_round_row,
      visible_row,
      flag(FPSSIM_KEY(shared), false, "Whether it also senses the enemies that a team-mate sees."),
      real(FPSSIM_KEY(remember), 0, 0, 1e6, "s",
           "For how long it gives an enemy's last known place. `age` is a fraction of this."),
      mask_row,
      speed_row(10),
  };
}();

// A thing's index is an actor's slot if it is in view. Otherwise it counts on through the
// sightings.
const Sighting* sighting_at(const SimView& sim, uint32_t index) {
  if (index < sim.slot_count()) return nullptr;
  return &sim.state.rows<Sighting>()[index - sim.slot_count()];
}
uint32_t slot_in(const NearbyThing& thing) {
  const uint32_t slots = thing.sim.slot_count();
  return thing.index < slots ? thing.index : thing.index % slots;
}
const Actor& actor_in(const NearbyThing& thing) { return thing.sim.actor(slot_in(thing)); }

// In seconds, since the first look that missed it.
float age_of(const SimView& sim, const Sighting* sighting) {
  const uint32_t ticks = sighting != nullptr ? sim.now() - sighting->seen_at : 0;
  return ticks < Sighting::interval ? 0 : static_cast<float>(ticks) * sim.model.dt;
}
float age_of(const NearbyThing& thing) {
  return age_of(thing.sim, sighting_at(thing.sim, thing.index));
}

// Only the place is known of one who is not in view.
float if_in_view(const NearbyThing& thing, float value) { return age_of(thing) == 0 ? value : 0; }

Vec3 actor_velocity(const NearbyThing& thing) {
  return thing.velocity_share(actor_in(thing).motion.velocity);
}
Vec3 actor_facing(const NearbyThing& thing) {
  return in_frame(forward_axis(sin_cos(actor_in(thing).yaw)), thing.yaw);
}

// clang-format off
constexpr auto actor_fields = std::tuple_cat(place_fields, std::tuple{
    FPSSIM_READING("velocity_forward", if_in_view(it, actor_velocity(it).x)),
    FPSSIM_READING("velocity_right", if_in_view(it, actor_velocity(it).y)),
    FPSSIM_READING("velocity_up", if_in_view(it, actor_velocity(it).z)),
    FPSSIM_READING("enemy", actor_in(it).team != it.viewer.team),
    FPSSIM_READING("health", if_in_view(it, health_share(it.sim, slot_in(it)))),
    FPSSIM_READING("facing_forward", if_in_view(it, actor_facing(it).x)),
    FPSSIM_READING("facing_right", if_in_view(it, actor_facing(it).y)),
    FPSSIM_READING("armor", if_in_view(it, armor_share(it.sim, slot_in(it)))),
    FPSSIM_READING("power_up", if_in_view(it, actor_in(it).has_power_ups)),
    FPSSIM_READING("age", age_of(it) / max(it.params.remember, 1e-6F)),
    FPSSIM_READING("in_view", sighting_at(it.sim, it.index) == nullptr),
});
// clang-format on

// The index of the latest sighting of `other` that is the actor's to know.
std::optional<uint32_t> latest_sighting(const SimView& sim, uint32_t slot, uint32_t other,
                                        const SensorParams& params) {
  std::optional<uint32_t> latest;
  for (uint32_t teller = 0; teller < sim.slot_count(); ++teller) {
    const uint32_t seat = sim.actor(teller).seat;
    const bool tells =
        teller == slot || (params.shared && sim.actor(teller).team == sim.actor(slot).team);
    if (!tells || seat == 0 || seat > static_cast<uint32_t>(sim.model.capacity.players)) continue;
    const uint32_t index = seat * sim.slot_count() + other;
    const Sighting* sighting = sighting_at(sim, index);
    if (sighting->actor == sim.actor(other).id && age_of(sim, sighting) <= params.remember &&
        (!latest || sighting->seen_at > sighting_at(sim, *latest)->seen_at))
      latest = index;
  }
  return latest;
}

void sense_actors(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  const SensorParams& params = sensor.params;
  const bool recalls = needs_sightings(params);
  NearestThings nearest(sim, slot, sensor);
  const auto point_of = [&](uint32_t index) {
    const Sighting* sighting = sighting_at(sim, index);
    return sighting != nullptr ? sighting->position : middle_of(sim, index);
  };
  for (uint32_t other = 0; other < sim.slot_count(); ++other) {
    const Actor& actor = sim.actor(other);
    const TeamChoice unwanted =
        actor.team != sim.actor(slot).team ? TeamChoice::friends : TeamChoice::enemies;
    if (!actor.alive() || other == slot || params.team == unwanted) continue;
    const std::optional<uint32_t> index =
        !recalls || is_in_view(sim, slot, other, looking_of(params))
            ? other
            : latest_sighting(sim, slot, other, params);
    if (index) nearest.consider(*index, actor.id, point_of(*index));
  }
  if (recalls) nearest.take_all_as_seen();
  const auto is_visible = [&](Vec3 eye, uint32_t other) {
    return is_partly_uncovered(sim, eye, other, params.mask);
  };
  nearest.write(actor_fields, point_of, is_visible, out);
}

}  // namespace

extern constinit const SensorType actors_sensor{
    .table = {"task.sensors.actors", actors_keys},
    .fields = reading_names<actor_fields>,
    .shape = row_for_each_thing,
    .sense = sense_actors,
    .usual_fields = fields_before<actor_fields>("armor"),
};

}  // namespace fpssim
