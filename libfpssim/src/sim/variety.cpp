#include "sim/variety.hpp"

#include "model/overridden.hpp"
#include "sim/overrides.hpp"

namespace fpssim {
namespace {

double draw(const Sim& sim, const Variation& variation, int attempt) {
  const uint64_t moment = static_cast<uint64_t>(attempt) << 32U | variation.key;
  Random random = sim.random(Stream::variation, variation.slot, moment);
  const double width = variation.high - variation.low;
  if (variation.setting != nullptr && variation.setting->param->type == ParamType::whole)
    return variation.low + random.below(static_cast<uint32_t>(width) + 1);
  return variation.low + width * random.unit();
}

// Two related keys are drawn again until they are in order, and failing that lie farthest apart.
double draw_in_order(const Sim& sim, const Variety& variety, const Variation& variation) {
  constexpr int attempts = 64;
  const std::optional<OrderedRanges> both = ordered_ranges(variety, variation);
  if (!both) return draw(sim, variation, 0);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const auto low = static_cast<float>(draw(sim, *both->low, attempt));
    const auto high = static_cast<float>(draw(sim, *both->high, attempt));
    if (high >= both->order->factor * low) return draw(sim, variation, attempt);
  }
  return &variation == both->low ? variation.low : variation.high;
}

}  // namespace

uint32_t draw_level(const Sim& sim, const Variety& variety) {
  Random random = sim.random(Stream::level, 0, 0);
  if (variety.levels.empty()) return random.below(static_cast<uint32_t>(sim.model.levels.size()));
  return variety.levels[random.below(static_cast<uint32_t>(variety.levels.size()))];
}

Placement draw_placement(const Sim& sim, uint32_t slot, const Variety& variety, int attempt) {
  Placement placement = sim.model.actors[slot].placement;
  for (const Variation& variation : variety.variations) {
    if (variation.slot != slot) continue;
    switch (variation.what) {
      case Varied::x: placement.position.x = draw(sim, variation, attempt); break;
      case Varied::y: placement.position.y = draw(sim, variation, attempt); break;
      case Varied::z: placement.position.z = draw(sim, variation, attempt); break;
      case Varied::yaw: placement.yaw = static_cast<float>(draw(sim, variation, attempt)); break;
      default: break;
    }
  }
  return placement;
}

void draw_parameters(const Sim& sim, const Variety& variety) {
  for (const Variation& variation : variety.variations) {
    if (variation.setting == nullptr) continue;
    sim.actor(variation.slot).profile = sim.model.actors[variation.slot].profile;
    store_override(sim,
                   number_override(variation.slot, 1, *variation.setting,
                                   draw_in_order(sim, variety, variation), sim.model.tick_rate));
  }
  sim.apply_overrides();
}

}  // namespace fpssim
