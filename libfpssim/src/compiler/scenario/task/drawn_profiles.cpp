
#include "compiler/scenario/task/drawn_profiles.hpp"

#include "runtime/model/overrides.hpp"

namespace fpssim {
namespace {

// For the rest, such as a speed, a step height or the wait between shots, less asks more.
bool more_asks_more(const Setting& setting) {
  constexpr std::array<std::string_view, 7> names{
      "radius", "height", "gravity_multiplier", "lifetime", "fuse", "pellets", "pierce"};
  return std::ranges::find(names, setting.param->name) != names.end();
}

}  // namespace

std::map<uint32_t, DrawnProfile> drawn_profiles(const Model& model,
                                                const Randomization& randomization, Demand demand) {
  std::map<uint32_t, std::vector<Override>> changes;
  for (const RandomRange& random_range : randomization.ranges) {
    if (random_range.setting == nullptr) continue;
    const bool is_high = more_asks_more(*random_range.setting) == (demand == Demand::most);
    changes[random_range.slot].push_back(
        number_override(random_range.slot, 1, *random_range.setting,
                        is_high ? random_range.high : random_range.low, model.tick_rate));
  }
  std::map<uint32_t, DrawnProfile> profiles;
  for (const auto& [slot, rows] : changes) {
    DrawnProfile& profile = profiles[slot] = {model.profiles[model.actors[slot].profile]};
    profile.params = overridden_params(profile, rows, slot);
    const std::span<WeaponParams> weapons = profile.storage.keep(to_vector(profile.weapons));
    if (!weapons.empty()) weapons[0] = overridden_weapon(weapons[0], rows, slot, 1);
    profile.weapons = weapons;
  }
  return profiles;
}

}  // namespace fpssim
