
#include "runtime/sim/items/pickups.hpp"

#include <algorithm>

#include "runtime/sim/bodies/actor_moves.hpp"
#include "runtime/sim/combat/health.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/combat/power_ups.hpp"
#include "runtime/sim/combat/supplies.hpp"
#include "runtime/sim/items/rows.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/placement.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

void receive(const Sim& sim, uint32_t slot, uint32_t index, const Gain& gain) {
  const PickupSpec& spec = sim.objects().pickups[index];
  const auto rounds = static_cast<int32_t>(gain.amount);
  if (spec.params.kind == PickupKind::health) {
    heal(sim, slot, gain.amount, spec.params.overheal);
  } else if (spec.params.kind == PickupKind::armor) {
    set_armor(sim, slot, sim.actor(slot).armor + gain.amount);
  } else if (gain.is_new_weapon) {
    give_weapon(sim, slot, gain.weapon, index + 2, false, sim.state.rows<Pickup>()[index].rounds);
  } else if (gain.weapon != no_weapon) {
    give_rounds(sim, slot, gain.weapon, rounds);
  } else if (spec.params.kind == PickupKind::ammo) {
    give_spare_rounds(sim, slot, spec.ammo_type, rounds);
  }
  give_power_up(sim, slot, index);
}

// From its base, or from its middle if it is sunk into the level.
bool is_open_to(const SimView& sim, const Pickup& pickup, const Capsule& core, uint32_t mask) {
  const Vec3 base = pickup.position + vertical(body_skin);
  return reaches_body(sim, base, core, mask) ||
         (is_in_a_hull(sim.geometry().hulls, {{}, {base}}, mask) &&
          reaches_body(sim, pickup_solid(pickup).centre, core, mask));
}

// Tried a radius apart along the tick's move, so that nobody is too fast for it.
bool comes_within(const SimView& sim, uint32_t slot, const Pickup& pickup, float radius) {
  const Capsule body = body_of(sim, slot);
  const Capsule core = core_of(sim, slot);
  const Vec3 moved = sim.scratch.actor_ticks[slot].moved;
  const int places = static_cast<int>(length(moved) / body.radius) + 1;
  for (int i = 0; i < places; ++i) {
    const Vec3 back = moved * (static_cast<float>(i) / static_cast<float>(places));
    const Solid passing = capsule_solid(body.at(body.feet - back));
    if (separation({pickup.position, 0, 0}, passing).gap <= radius &&
        is_open_to(sim, pickup, core.at(core.feet - back), sim.params(slot).body.collision_mask))
      return true;
  }
  return false;
}

void set_pickup(const Sim& sim, uint32_t index, const Pickup& pickup) {
  items::pickup(sim, index) = pickup;
  sim.scratch.pickup_grid.note_move(index, [&] {
    return Bounds{pickup.position, pickup.position};
  });
}

void offer(const Sim& sim, uint32_t index, float longest_move) {
  const PickupSpec& spec = sim.objects().pickups[index];
  Pickup& pickup = items::pickup(sim, index);
  const float radius = spec.params.radius;
  for (const uint32_t slot :
       actors_in(sim, grown(Bounds{pickup.position, pickup.position}, radius + longest_move))) {
    const Gain gain = gain_from(sim, slot, index);
    if (gain.amount <= 0 || !comes_within(sim, slot, pickup, radius)) continue;
    receive(sim, slot, index, gain);
    sim.emit(FPS_EVENT_PICKUP, sim.actor(slot).id, 0, pickup.position, {}, gain.amount).object =
        spec.id;
    pickup.available = 0;
    pickup.back_at = spec.params.respawn_delay == never ? 0 : sim.now() + spec.params.respawn_delay;
    return;
  }
}

}  // namespace

Refusal put_out(const Sim& sim, uint32_t index) {
  const PickupSpec& spec = sim.objects().pickups[index];
  // One that has been moved comes back where it was.
  Vec3 position = sim.state.rows<Pickup>()[index].position;
  if (spec.is_random) {
    const Place place = find_pickup_place(sim, sim.random(Stream::pickup, index, sim.now()));
    if (place.refusal != Refusal::none) return place.refusal;
    position = place.motion.position;
  }
  set_pickup(sim, index, {.available = 1, .position = position});
  return Refusal::none;
}

std::optional<StartFailure> start_pickups(const Sim& sim) {
  for (uint32_t index = 0; index < sim.objects().pickups.size(); ++index) {
    const PickupSpec& spec = sim.objects().pickups[index];
    set_pickup(sim, index, {.position = sim.local(spec.position)});
    const Refusal refusal = sim.is_enabled(spec) ? put_out(sim, index) : Refusal::none;
    if (refusal != Refusal::none)
      return StartFailure{StartFailure::Subject::pickup, index, refusal};
  }
  return std::nullopt;
}

void collect_pickups(const Sim& sim) {
  const std::span<const Pickup> pickups = sim.state.rows<Pickup>();
  if (pickups.empty()) return;
  const float longest_move = longest_actor_move(sim);
  for (uint32_t index = 0; index < pickups.size(); ++index) {
    if (pickups[index].back_at != 0 && pickups[index].back_at <= sim.now()) {
      if (sim.objects().pickups[index].drop != 0) {
        take_pickup_away(sim, index);
      } else {
        put_out(sim, index);
      }
    }
    if (pickups[index].available != 0) offer(sim, index, longest_move);
  }
}

void put_pickup(const Sim& sim, uint32_t index, Vec3 position, int32_t rounds) {
  const bool is_drop = sim.objects().pickups[index].drop != 0;
  const uint32_t gone_at = is_drop ? sim.now() + std::max(sim.rules().drop_lifetime, 1) : 0;
  set_pickup(
      sim, index,
      {.available = 1, .was_put = 1, .position = position, .back_at = gone_at, .rounds = rounds});
}

void take_pickup_away(const Sim& sim, uint32_t index) {
  Pickup& pickup = items::pickup(sim, index);
  pickup = {.was_put = pickup.was_put, .position = pickup.position};
}

}  // namespace fpssim
