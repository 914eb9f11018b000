#include "sim/effects.hpp"

namespace fpssim {

void add_effect(const Sim& sim, fps_effect_kind kind, uint32_t actor_id, Vec3 position,
                Vec3 normal) {
  const Rules& rules = sim.model.rules;
  const Ticks lifetime =
      kind == FPS_EFFECT_MARK ? rules.mark_lifetime : rules.muzzle_flash_lifetime;
  const std::span<Effect> effects = sim.state.rows<Effect>();
  if (effects.empty() || lifetime == 0) return;
  uint32_t& count = sim.game().effect_count;
  if (count == effects.size()) {
    count = remove_rows(effects, [&](const Effect& effect) { return !is_showing(sim, effect); });
  }
  if (count == effects.size()) {
    count = remove_rows(effects, [&](const Effect& effect) { return &effect == effects.data(); });
  }
  effects[count++] = {position, normal, static_cast<uint32_t>(kind), actor_id,
                      sim.now() + lifetime};
}

}  // namespace fpssim
