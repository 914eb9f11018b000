#include "sense/sensors.hpp"

#include <algorithm>

#include "sense/goal_route.hpp"
#include "sense/nearby_sensors.hpp"
#include "sense/ray_sensor.hpp"
#include "sense/readout.hpp"
#include "sim/weapons.hpp"

namespace fpssim {
namespace {

// From -1 to 1 across the level's bounds, with headroom for those who stand on its top.
Vec3 place_in_level(const Sim& sim, Vec3 position) {
  Bounds bounds = sim.geometry().mesh.bounds();
  bounds.high.z += 2;
  const Vec3 offset = position - centre(bounds);
  const Vec3 half = max(extent(bounds) * 0.5F, splat(1));
  return {offset.x / half.x, offset.y / half.y, offset.z / half.z};
}

struct Rounds {
  float ammo = 0;
  float magazine = 0;
  bool ready = false;
};

Rounds rounds_of(const Sim& sim, uint32_t slot) {
  const Weapon* weapon = weapon_in_hand(sim, slot);
  if (weapon == nullptr) return {};
  const WeaponParams params = sim.weapon_params(slot, sim.actor(slot).weapon);
  const auto share = [](int32_t left, int32_t full) {
    return left == endless ? 1 : static_cast<float>(left) / static_cast<float>(std::max(full, 1));
  };
  const uint32_t next_tick = sim.now() + 1;
  const bool is_loaded =
      weapon->reloaded_at != 0 ? weapon->reloaded_at <= next_tick : weapon->magazine != 0;
  return {share(weapon->ammo, params.ammo), share(weapon->magazine, params.magazine),
          weapon->ammo != 0 && is_loaded && weapon->ready_at <= next_tick};
}

float share_of_time_left(const Sim& sim) {
  const Ticks limit = sim.model.rules.time_limit;
  return limit <= 0 ? 1 : 1 - static_cast<float>(sim.now()) / static_cast<float>(limit);
}

void sense_self(const Sim& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  const Actor& actor = sim.actor(slot);
  const SinCos yaw = sin_cos(actor.yaw);
  const Rounds rounds = rounds_of(sim, slot);
  const Vec3 velocity = in_frame(actor.motion.velocity, yaw) / sensor.params.max_speed;
  const Vec3 place = place_in_level(sim, actor.motion.position);
  write_fields(sensor,
               {as_number(actor.alive()), health_share(sim, slot), rounds.ammo, rounds.magazine,
                as_number(rounds.ready), static_cast<float>(actor.weapon + 1) / max_weapons,
                velocity.x, velocity.y, velocity.z, as_number(actor.motion.grounded != 0),
                as_number(actor.motion.crouched != 0), actor.pitch / 90, yaw.cos, yaw.sin, place.x,
                place.y, place.z, share_of_time_left(sim)},
               out);
}

void sense_everyone(const Sim& sim, uint32_t viewer, const SensorSpec& sensor, float* out) {
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    const Actor& actor = sim.actor(slot);
    Fields fields{};
    if (actor.alive()) {
      const SinCos yaw = sin_cos(actor.yaw);
      const Vec3 velocity = actor.motion.velocity / sensor.params.max_speed;
      const Vec3 place = place_in_level(sim, actor.motion.position);
      fields = {1,
                as_number(slot == viewer),
                as_number(actor.team != sim.actor(viewer).team),
                health_share(sim, slot),
                rounds_of(sim, slot).ammo,
                place.x,
                place.y,
                place.z,
                velocity.x,
                velocity.y,
                velocity.z,
                actor.pitch / 90,
                yaw.cos,
                yaw.sin};
    }
    out = write_fields(sensor, fields, out);
  }
}

void sense_route(const Sim& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  Fields fields{0, 1};
  if (const std::optional<GoalRoute> route = route_to_goal(sim, slot)) {
    const Vec3 way = in_frame(route->direction, sin_cos(sim.actor(slot).yaw));
    fields = {as_number(route->complete), route->distance / sensor.params.range, way.x, way.y,
              way.z};
  }
  write_fields(sensor, fields, out);
}

}  // namespace

void observe(const Sim& sim, uint32_t slot, const TaskSpec& task, float* out) {
  if (slot == no_slot) {
    std::fill_n(out, task.observation_size, 0.0F);
    return;
  }
  for (const SensorSpec& sensor : task.sensors) {
    float* own = out + sensor.offset;
    switch (sensor.kind) {
      case SensorKind::self: sense_self(sim, slot, sensor, own); break;
      case SensorKind::rays:
      case SensorKind::image: sense_rays(sim, slot, sensor, own); break;
      case SensorKind::actors: sense_actors(sim, slot, sensor, own); break;
      case SensorKind::projectiles: sense_projectiles(sim, slot, sensor, own); break;
      case SensorKind::pickups: sense_pickups(sim, slot, sensor, own); break;
      case SensorKind::route: sense_route(sim, slot, sensor, own); break;
      case SensorKind::global: sense_everyone(sim, slot, sensor, own); break;
    }
  }
}

}  // namespace fpssim
