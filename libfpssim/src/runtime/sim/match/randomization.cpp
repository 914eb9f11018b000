
#include "runtime/sim/match/randomization.hpp"

#include "runtime/model/overrides.hpp"
#include "runtime/sim/match/overrides.hpp"
#include "runtime/sim/match/rows.hpp"

namespace fpssim {
namespace {

// low × (high / low)^u. Each bit of u stands for a repeated square root, which is exact everywhere.
double draw_logarithmic(double low, double high, Random& random) {
  double root = high / low;
  uint64_t bits = random.bits();
  for (int i = 0; i < 24; ++i, bits >>= 1U) {
    root = std::sqrt(root);
    if ((bits & 1U) != 0) low *= root;
  }
  return low;
}

double draw(const SimView& sim, const RandomRange& range, int attempt) {
  const uint64_t moment = static_cast<uint64_t>(attempt) << 32U | range.key;
  Random random = sim.random(Stream::randomization, range.slot, moment);
  if (!range.choices.empty())
    return range.choices[random.below(static_cast<uint32_t>(range.choices.size()))];
  const double width = range.high - range.low;
  const bool is_whole = range.setting != nullptr && range.setting->param->type == ParamType::whole;
  if (range.is_logarithmic) {
    const double value = draw_logarithmic(range.low, range.high + (is_whole ? 1 : 0), random);
    return std::min(is_whole ? std::floor(value) : value, range.high);
  }
  if (is_whole) return range.low + random.below(static_cast<uint32_t>(width) + 1);
  return range.low + width * random.unit();
}

// Two related keys are drawn again until they are in order, and failing that lie farthest apart.
double draw_in_order(const SimView& sim, const Randomization& randomization,
                     const RandomRange& range) {
  constexpr int attempts = 64;
  const std::optional<OrderedRanges> both = ordered_ranges(randomization, range);
  if (!both) return draw(sim, range, 0);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const auto low = static_cast<float>(draw(sim, *both->low, attempt));
    const auto high = static_cast<float>(draw(sim, *both->high, attempt));
    if (high >= both->order->factor * low) return draw(sim, range, attempt);
  }
  return &range == both->low ? range.low : range.high;
}

}  // namespace

uint32_t draw_level(const SimView& sim, const Randomization& randomization) {
  Random random = sim.random(Stream::level, 0, 0);
  if (randomization.level_count != 0)
    return randomization.first_level + random.below(randomization.level_count);
  if (randomization.levels.empty()) return random.below(level_count(sim.model));
  return randomization.levels[random.below(static_cast<uint32_t>(randomization.levels.size()))];
}

Placement draw_placement(const SimView& sim, uint32_t slot, const Randomization& randomization,
                         int attempt) {
  Placement placement = sim.model.actors[slot].placement;
  for (const RandomRange* each : randomization.ranges_of(slot)) {
    const RandomRange& range = *each;
    switch (range.what) {
      case RandomTarget::x: placement.position.x = draw(sim, range, attempt); break;
      case RandomTarget::y: placement.position.y = draw(sim, range, attempt); break;
      case RandomTarget::z: placement.position.z = draw(sim, range, attempt); break;
      case RandomTarget::yaw: placement.yaw = static_cast<float>(draw(sim, range, attempt)); break;
      default: break;
    }
  }
  return placement;
}

void draw_parameters(const Sim& sim, const Randomization& randomization) {
  for (const RandomRange& range : randomization.ranges) {
    if (range.setting == nullptr) continue;
    if (range.slot < Override::rules_slot)
      match::actor(sim, range.slot).profile = sim.model.actors[range.slot].profile;
    store_override(sim,
                   number_override(range.slot, range.weapon, *range.setting,
                                   draw_in_order(sim, randomization, range), sim.model.tick_rate));
  }
  cache_overrides(sim);
}

}  // namespace fpssim
