
#include "runtime/sim/items/zones.hpp"

#include <algorithm>

#include "runtime/motion/controller.hpp"
#include "runtime/sim/ai/brains.hpp"
#include "runtime/sim/bodies/actor_bodies.hpp"
#include "runtime/sim/combat/health.hpp"
#include "runtime/sim/items/rows.hpp"
#include "runtime/sim/space/placement.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {
namespace {

// Along the whole of `moved`, so that nobody is too fast for a thin zone.
bool touches_zone(const SimView& sim, uint32_t slot, uint32_t zone, Vec3 moved) {
  const ZoneParams& params = sim.objects().zones[zone].params;
  if (!notices(params, sim.actor(slot).team, sim.params(slot).body.layers)) return false;
  const std::array path{Vec3{}, -moved};
  return overlaps_zone(sim, zone, {path, capsule_solid(body_of(sim, slot))});
}

// Returns false if none of its rows is free for that zone.
bool set_presence(const Sim& sim, uint32_t slot, uint32_t zone, bool is_inside) {
  const std::span<Presence> rows = items::presence(sim, slot);
  const uint32_t run = zone / 32;
  auto row = std::ranges::find_if(rows, [&](const Presence& each) {
    return each.zones != 0 && presence_run(rows, each) == run;
  });
  if (row == rows.end()) {
    row = rows.begin() + static_cast<ptrdiff_t>(run % rows.size());
    if (row->zones != 0) row = std::ranges::find(rows, 0U, &Presence::zones);
    if (row == rows.end()) return false;
  }
  row->zones = is_inside ? row->zones | presence_bit(zone) : row->zones & ~presence_bit(zone);
  row->shift = row->zones != 0 ? static_cast<int32_t>(run - (row - rows.begin())) : 0;
  sim.scratch.are_occupants_listed.reset();
  return true;
}

// Those that it is in, or may have touched on this tick.
IndexSet zones_at_hand(const SimView& sim, uint32_t slot) {
  const Vec3 moved = sim.scratch.actor_ticks[slot].moved;
  IndexSet zones = zones_near(sim, swept(bounds_of(body_of(sim, slot)), -moved));
  if (!zones.has_all()) for_each_zone_of(sim, slot, [&](uint32_t zone) { zones.add(zone); });
  return zones;
}

// Returns whether the actor has just entered.
bool note_presence(const Sim& sim, uint32_t slot, uint32_t zone, Vec3 moved) {
  const bool was_inside = is_in_zone(sim, slot, zone);
  if (was_inside == touches_zone(sim, slot, zone, was_inside ? Vec3{} : moved)) return false;
  const bool fits = set_presence(sim, slot, zone, !was_inside);
  const fps_event_kind kind = !fits        ? FPS_EVENT_FULL
                              : was_inside ? FPS_EVENT_LEAVE
                                           : FPS_EVENT_ENTER;
  const Actor& actor = sim.actor(slot);
  sim.emit(kind, actor.id, 0, actor.motion.position, {}, fits ? 0.0F : float{FPS_CAPACITY_ZONES})
      .object = sim.objects().zones[zone].id;
  return kind == FPS_EVENT_ENTER;
}

void send_to_target(const Sim& sim, uint32_t slot, const ZoneSpec& zone) {
  const Actor& actor = sim.actor(slot);
  const ExitParams& exit = zone.exits[sim.random(Stream::teleport, actor.id, sim.now())
                                          .below(static_cast<uint32_t>(zone.exits.size()))];
  const Place place = find_place(sim,
                                 {sim.params(slot),
                                  slot,
                                  actor.team,
                                  PositionKind::given,
                                  sim.local(exit.target),
                                  {},
                                  actor.motion.crouched != 0},
                                 Random(0));
  if (place.refusal != Refusal::none) return;
  put_body(sim, slot, place.motion);
  clear_route(sim, slot);
  if (exit.target_yaw != unlimited) set_yaw(sim, slot, exit.target_yaw);
  if (zone.params.exit_speed > 0)
    throw_actor(sim, slot, forward_axis(sin_cos(actor.yaw)) * zone.params.exit_speed, exit_slip);
  sim.scratch.actor_ticks[slot].moved = {};
  // It arrives in a teleporter without being sent on.
  const std::span<const ZoneSpec> zones = sim.objects().zones;
  for (const uint32_t other : zones_at_hand(sim, slot)) {
    if (zones[other].params.kind == ZoneKind::teleport) note_presence(sim, slot, other, {});
  }
}

// Whether the actor is also in a zone that does more damage in a given time.
bool is_outdone(const SimView& sim, uint32_t slot, const ZoneParams& params) {
  const auto rate = [](const ZoneParams& zone) {
    return zone.damage / max(static_cast<float>(zone.interval), 1);
  };
  bool is_outdone = false;
  for_each_zone_of(sim, slot, [&](uint32_t other) {
    const ZoneParams& its = sim.objects().zones[other].params;
    is_outdone |= its.kind == ZoneKind::hurt && rate(its) > rate(params);
  });
  return is_outdone;
}

// An actor has one timer, which belongs to the most harmful zone that it is in.
void hurt_in_zone(const Sim& sim, uint32_t slot, const ZoneParams& params, bool entered) {
  uint32_t& hurt_at = items::presence(sim, slot)[0].hurt_at;
  if (!entered && sim.now() < hurt_at) return;
  const bool has_timer = !is_outdone(sim, slot, params);
  if (has_timer) hurt_at = sim.now() + params.interval;
  if (has_timer || entered)
    hurt(sim, slot, {.damage = params.damage}, {}, sim.actor(slot).motion.position);
}

void apply_zone(const Sim& sim, uint32_t slot, uint32_t index) {
  const ZoneSpec& zone = sim.objects().zones[index];
  const bool entered = note_presence(sim, slot, index, sim.scratch.actor_ticks[slot].moved);
  if (!is_in_zone(sim, slot, index)) return;
  switch (zone.params.kind) {
    case ZoneKind::goal: sim.scratch.actor_ticks[slot].reached_goal = true; break;
    case ZoneKind::hurt: hurt_in_zone(sim, slot, zone.params, entered); break;
    case ZoneKind::launch:
      if (!entered && sim.actor(slot).motion.grounded == 0) break;
      stop_actor(sim, slot);
      push_actor(sim, slot,
                 launch_velocity(
                     zone, sim.rules().gravity * sim.params(slot).movement.gravity_multiplier));
      break;
    case ZoneKind::teleport:
      if (entered) send_to_target(sim, slot, zone);
      break;
    default: break;
  }
}

// Stops after a zone that has sent it elsewhere, and returns the one to go on from.
std::optional<uint32_t> apply_zones_from(const Sim& sim, uint32_t slot, uint32_t first) {
  const Vec3 place = sim.actor(slot).motion.position;
  for (const uint32_t zone : zones_at_hand(sim, slot)) {
    if (zone < first) continue;
    apply_zone(sim, slot, zone);
    if (sim.actor(slot).motion.position != place) return zone + 1;
  }
  return std::nullopt;
}

}  // namespace

void apply_zones(const Sim& sim) {
  if (sim.objects().zones.empty()) return;
  for (const uint32_t slot : sim.scratch.living) {
    for (std::optional<uint32_t> first = 0; first;) first = apply_zones_from(sim, slot, *first);
  }
}

void leave_all_zones(const Sim& sim, uint32_t slot) {
  std::ranges::fill(items::presence(sim, slot), Presence{});
  sim.scratch.are_occupants_listed.reset();
  std::ranges::fill(items::breath(sim, slot), Breath{});
}

void put_zone(const Sim& sim, uint32_t index, Vec3 offset) {
  items::zone(sim, index) = {offset};
  sim.scratch.zone_grid.note_move(index, [&] { return zone_bounds(sim, index); });
}

bool hold_zone(const Sim& sim, uint32_t index, std::optional<int32_t> team) {
  Zone& zone = items::zone(sim, index);
  if (team != zone.holder) zone.held_ticks = 0;
  zone.holder = team.value_or(0);
  return team && ++zone.held_ticks % sim.model.tick_rate == 0;
}

}  // namespace fpssim
