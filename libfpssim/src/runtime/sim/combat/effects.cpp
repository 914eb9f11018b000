
#include "runtime/sim/combat/effects.hpp"

#include "runtime/sim/combat/rows.hpp"

namespace fpssim {

void add_effect(const Sim& sim, fps_effect_kind kind, uint32_t actor_id, Vec3 position,
                Vec3 normal) {
  const Rules& rules = sim.rules();
  const Ticks lifetime =
      kind == FPS_EFFECT_MARK ? rules.mark_lifetime : rules.muzzle_flash_lifetime;
  const RowList<Effect> effects = combat::effects(sim);
  if (effects.room.empty() || lifetime == 0) return;
  if (effects.spare() == 0)
    effects.remove_if([&](const Effect& effect) { return !is_showing(sim, effect); });
  if (effects.spare() == 0)
    effects.remove_if([&](const Effect& effect) { return &effect == effects.room.data(); });
  effects.push({position, normal, static_cast<uint32_t>(kind), actor_id, sim.now() + lifetime});
}

}  // namespace fpssim
