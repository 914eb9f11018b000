#include "sim/variety.hpp"

#include "sim/overrides.hpp"

namespace fpssim {
namespace {

double draw(const Sim& sim, const Variation& variation) {
  Random random = sim.random(Stream::variation, variation.slot, variation.key);
  const double width = variation.high - variation.low;
  if (variation.setting != nullptr && variation.setting->param->type == ParamType::whole)
    return variation.low + random.below(static_cast<uint32_t>(width) + 1);
  return variation.low + width * random.unit();
}

}  // namespace

uint32_t draw_level(const Sim& sim, const Variety& variety) {
  Random random = sim.random(Stream::level, 0, 0);
  if (variety.levels.empty()) return random.below(static_cast<uint32_t>(sim.model.levels.size()));
  return variety.levels[random.below(static_cast<uint32_t>(variety.levels.size()))];
}

Placement draw_placement(const Sim& sim, uint32_t slot, const Variety& variety) {
  Placement placement = sim.model.actors[slot].placement;
  for (const Variation& variation : variety.variations) {
    if (variation.slot != slot) continue;
    switch (variation.what) {
      case Varied::x: placement.position.x = draw(sim, variation); break;
      case Varied::y: placement.position.y = draw(sim, variation); break;
      case Varied::z: placement.position.z = draw(sim, variation); break;
      case Varied::yaw: placement.yaw = static_cast<float>(draw(sim, variation)); break;
      default: break;
    }
  }
  return placement;
}

void draw_parameters(const Sim& sim, const Variety& variety) {
  for (const Variation& variation : variety.variations) {
    if (variation.setting == nullptr) continue;
    set_number(sim, variation.slot, *variation.setting, draw(sim, variation));
    sim.actor(variation.slot).health = sim.params(variation.slot).health.max;
  }
}

}  // namespace fpssim
