#include "runtime/sim/combat/power_ups.hpp"

#include <algorithm>

#include "runtime/sim/bodies/actor_bodies.hpp"
#include "runtime/sim/combat/health.hpp"
#include "runtime/sim/combat/rows.hpp"

namespace fpssim {
namespace {

// After a change of its rows.
void apply_power_ups(const Sim& sim, uint32_t slot) {
  const float old_max = sim.params(slot).health.max;
  combat::actor(sim, slot).has_power_ups =
      std::ranges::any_of(combat::power_ups(sim, slot), &PowerUp::ends_at) ? 1 : 0;
  cache_overrides(sim);
  refit_body(sim, slot);
  refit_health(sim, slot, old_max);
}

void end_power_ups_due_by(const Sim& sim, uint32_t slot, uint32_t tick) {
  if (sim.actor(slot).has_power_ups == 0) return;
  bool has_changed = false;
  for (PowerUp& power_up : combat::power_ups(sim, slot)) {
    if (power_up.ends_at == 0 || power_up.ends_at > tick) continue;
    power_up = {};
    has_changed = true;
  }
  if (has_changed) apply_power_ups(sim, slot);
}

}  // namespace

void give_power_up(const Sim& sim, uint32_t slot, uint32_t pickup) {
  const std::span<const PickupSpec> specs = sim.objects().pickups;
  const Ticks duration = specs[pickup].params.duration;
  if (specs[pickup].effect.key == 0 || duration == 0) return;
  const std::span<PowerUp> rows = combat::power_ups(sim, slot);
  auto row = std::ranges::find_if(rows, [&](const PowerUp& each) {
    return each.ends_at != 0 && specs[each.pickup].effect.key == specs[pickup].effect.key;
  });
  // There is a row for each effect, so the one that ends first is not in use.
  if (row == rows.end()) {
    row = std::ranges::min_element(rows, {}, &PowerUp::ends_at);
    *row = {pickup, sim.now()};
  }
  const auto longest = static_cast<uint32_t>(sim.ticks(max_duration));
  row->ends_at = sim.now() + std::min(row->ends_at - sim.now() + duration, longest);
  apply_power_ups(sim, slot);
}

void expire_power_ups(const Sim& sim) {
  if (sim.state.rows<PowerUp>().empty()) return;
  for (const uint32_t slot : sim.scratch.living) end_power_ups_due_by(sim, slot, sim.now());
}

void clear_power_ups(const Sim& sim, uint32_t slot) { end_power_ups_due_by(sim, slot, UINT32_MAX); }

Ticks power_up_ticks(const SimView& sim, uint32_t slot) {
  uint32_t last = sim.now();
  for (const PowerUp& power_up : sim.state.rows_of<PowerUp>(slot))
    last = std::max(last, power_up.ends_at);
  return static_cast<Ticks>(last - sim.now());
}

}  // namespace fpssim
