
#include "runtime/sim/items/flags.hpp"

#include "runtime/sim/items/rows.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {
namespace {

void report(const Sim& sim, fps_event_kind kind, uint32_t actor_id, uint32_t index) {
  sim.emit(kind, actor_id, 0, flag_position(sim, index)).object = sim.objects().flags[index].id;
}

void return_flag(const Sim& sim, uint32_t index, uint32_t actor_id) {
  report(sim, FPS_EVENT_FLAG_RETURN, actor_id, index);
  send_flag_home(sim, index);
}

void put_flag(const Sim& sim, uint32_t index, Vec3 position) {
  items::flag(sim, index).offset = position - sim.local(sim.objects().flags[index].position);
}

// Whether a zone there would kill a player within a second.
bool is_deadly(const SimView& sim, Vec3 point, float health) {
  const std::span<const ZoneSpec> zones = sim.objects().zones;
  const Capsule flag{point, 0.1F, 0.2F};
  for (const uint32_t index : zones_near(sim, bounds_of(flag))) {
    const ZoneParams& zone = zones[index].params;
    const int32_t blows = 1 + sim.model.tick_rate / std::max(zone.interval, 1);
    if (zone.kind == ZoneKind::hurt && zone.damage * static_cast<float>(blows) >= health &&
        overlaps_zone(sim, index, {{}, capsule_solid(flag)}))
      return true;
  }
  return false;
}

// It falls to the floor at once. From where nobody could fetch it, it goes home.
void drop(const Sim& sim, uint32_t index, uint32_t slot) {
  Flag& flag = items::flag(sim, index);
  const Ray down{flag_position(sim, index) + vertical(0.1F), -unit_z, 4 * max_coordinate};
  const std::optional<TraceHit> floor = trace_cover(sim, down, all_layers);
  if (floor) put_flag(sim, index, floor->point);
  report(sim, FPS_EVENT_FLAG_DROP, std::exchange(flag.carrier, 0), index);
  flag.back_at = sim.now() + std::max(sim.rules().flag_return_time, 1);
  const float health = slot != no_slot ? sim.params(slot).health.max : unlimited;
  if (!floor || is_deadly(sim, floor->point, health)) return_flag(sim, index, 0);
}

void follow_carrier(const Sim& sim, uint32_t index) {
  const uint32_t slot = sim.slot_of(sim.state.rows<Flag>()[index].carrier);
  const bool has_it = slot != no_slot && sim.actor(slot).alive() &&
                      !sim.scratch.actor_ticks[slot].died &&
                      sim.actor(slot).team != sim.objects().flags[index].params.team;
  // One who died and respawned on this tick is no longer where it fell.
  if (has_it || (slot != no_slot && !sim.actor(slot).alive()))
    put_flag(sim, index, sim.actor(slot).motion.position);
  if (!has_it) drop(sim, index, slot);
}

// The index of the flag that an actor carries, or the number of flags.
uint32_t flag_of(const SimView& sim, uint32_t actor_id) {
  const std::span<const Flag> flags = sim.state.rows<Flag>().first(sim.objects().flags.size());
  return static_cast<uint32_t>(std::ranges::find(flags, actor_id, &Flag::carrier) - flags.begin());
}

void touch(const Sim& sim, uint32_t index, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  const uint32_t carried = flag_of(sim, actor.id);
  const bool carries = carried < sim.objects().flags.size();
  Flag& flag = items::flag(sim, index);
  if (actor.team != sim.objects().flags[index].params.team) {
    if (carries) return;
    report(sim, FPS_EVENT_FLAG_TAKE, actor.id, index);
    flag.carrier = actor.id;
    flag.back_at = 0;
  } else if (!is_home(flag)) {
    return_flag(sim, index, actor.id);
  } else if (carries) {
    report(sim, FPS_EVENT_FLAG_CAPTURE, actor.id, carried);
    send_flag_home(sim, carried);
    sim.scratch.actor_ticks[slot].captured_flag = true;
  }
}

void offer_flag(const Sim& sim, uint32_t index) {
  const Vec3 position = flag_position(sim, index);
  const float radius = sim.objects().flags[index].params.radius;
  for (const uint32_t slot : actors_in(sim, grown(Bounds{position, position}, radius))) {
    const bool touches =
        sim.actor(slot).seat != 0 &&
        separation({position, 0, 0}, capsule_solid(body_of(sim, slot))).gap <= radius &&
        reaches_body(sim, position + vertical(body_skin), core_of(sim, slot),
                     sim.params(slot).body.collision_mask);
    if (!touches) continue;
    touch(sim, index, slot);
    if (sim.state.rows<Flag>()[index].carrier != 0 || flag_position(sim, index) != position) return;
  }
}

}  // namespace

void move_flags(const Sim& sim) {
  const std::span<const FlagSpec> specs = sim.objects().flags;
  for (uint32_t index = 0; index < specs.size(); ++index) {
    const Flag& flag = sim.state.rows<Flag>()[index];
    if (flag.carrier != 0) follow_carrier(sim, index);
    if (flag.back_at != 0 && flag.back_at <= sim.now()) return_flag(sim, index, 0);
  }
  // Each flag comes first on every other tick, so that neither side wins all the ties.
  for (uint32_t i = 0; i < specs.size(); ++i) {
    const auto index = static_cast<uint32_t>((i + sim.now()) % specs.size());
    if (sim.state.rows<Flag>()[index].carrier == 0 && sim.is_enabled(specs[index]))
      offer_flag(sim, index);
  }
}

void drop_flag_of(const Sim& sim, uint32_t slot) {
  const uint32_t index = flag_of(sim, sim.actor(slot).id);
  if (index < sim.objects().flags.size()) drop(sim, index, slot);
}

void send_flag_home(const Sim& sim, uint32_t index) { items::flag(sim, index) = {}; }

}  // namespace fpssim
