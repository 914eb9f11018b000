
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
  std::map<uint32_t, std::vector<Override>> changes;  // by slot
  for (const RandomRange& range : randomization.ranges) {
    if (range.setting == nullptr || range.slot == Override::rules_slot) continue;
    const bool is_high = more_asks_more(*range.setting) == (demand == Demand::most);
    const double value = is_high ? range.high : range.low;
    const auto add = [&](uint32_t slot, uint32_t weapon) {
      // An actor's own range stands over its archetype's.
      std::vector<Override>& rows = changes[slot];
      rows.insert(range.slot == slot ? rows.end() : rows.begin(),
                  number_override(slot, weapon, *range.setting, value, model.tick_rate));
    };
    if (range.slot < Override::rules_slot) add(range.slot, range.weapon);
    for (uint32_t slot = 0; range.slot > Override::rules_slot && slot < model.actors.size();
         ++slot) {
      const Profile& profile = model.profiles[model.actors[slot].profile];
      const bool is_a_weapons = range.weapon == Override::named_weapon;
      if (!is_a_weapons && profile.label == range.slot) add(slot, range.weapon);
      for (uint32_t i = 0; is_a_weapons && i < profile.weapons.size(); ++i) {
        if (profile.weapons[i].name == range.slot) add(slot, i + 1);
      }
    }
  }
  std::map<uint32_t, DrawnProfile> profiles;
  for (const auto& [slot, rows] : changes) {
    DrawnProfile& profile = profiles[slot] = {model.profiles[model.actors[slot].profile]};
    profile.params = overridden_params(profile, rows, slot);
    const std::span<WeaponParams> weapons = profile.storage.keep(to_vector(profile.weapons));
    for (uint32_t i = 0; i < weapons.size(); ++i)
      weapons[i] = overridden_weapon(weapons[i], rows, slot, i + 1);
    profile.weapons = weapons;
  }
  return profiles;
}

}  // namespace fpssim
