#include "model/overridden.hpp"

#include <algorithm>

namespace fpssim {
namespace {

void copy_value(const Override& change, const Setting& setting, void* params) {
  std::memcpy(static_cast<std::byte*>(params) + setting.group_offset + setting.param->offset,
              change.value.data(), size_of(setting.param->type));
}

// For the rest, such as a speed, a step height or the wait between shots, less asks more.
bool more_asks_more(const Setting& setting) {
  constexpr std::array<std::string_view, 5> names{"radius", "height", "gravity_multiplier",
                                                  "lifetime", "pellets"};
  return std::ranges::find(names, setting.param->name) != names.end();
}

}  // namespace

Override number_override(uint32_t slot, uint32_t weapon, const Setting& setting, double value,
                         int32_t tick_rate) {
  Override change{slot, setting.key, setting.table == &weapon_table ? weapon : 0, {}};
  Param alone = *setting.param;
  alone.offset = 0;
  store_number(alone, change.value.data(), value, tick_rate);
  return change;
}

bool replace_override(std::span<Override> rows, const Override& change) {
  const auto same = std::ranges::find_if(rows, [&](const Override& row) {
    return row.slot == change.slot && row.key == change.key && row.weapon == change.weapon;
  });
  if (same != rows.end()) *same = change;
  return same != rows.end();
}

void apply_override(const Override& change, const Setting& setting, const Profile& profile,
                    ActorParams& params) {
  copy_value(change, setting, &params);
  if (setting.leads >= 0) follow_leader(setting.leads, profile.inherited, params);
  if (setting.table == &movement_table) params.slopes = slope_limits(params.movement);
}

ActorParams overridden_params(const Profile& profile, std::span<const Override> rows,
                              uint32_t slot) {
  ActorParams params = profile.params;
  for_each_override(
      rows, [&](const Override& row) { return row.slot == slot && row.weapon == 0; },
      [&](const Override& row, const Setting& setting) {
        apply_override(row, setting, profile, params);
      });
  return params;
}

WeaponParams overridden_weapon(WeaponParams params, std::span<const Override> rows, uint32_t slot,
                               uint32_t weapon) {
  for_each_override(
      rows, [&](const Override& row) { return row.slot == slot && row.weapon == weapon; },
      [&](const Override& row, const Setting& setting) {
        const WeaponKind kind = params.kind;
        copy_value(row, setting, &params);
        follow_kind(kind, params);
      });
  return params;
}

std::optional<OrderedRanges> ordered_ranges(const Variety& variety, const Variation& variation) {
  if (variation.setting == nullptr) return std::nullopt;
  const std::string_view name = variation.setting->param->name;
  for (const KeyOrder& order : key_orders) {
    if (name != order.low && name != order.high) continue;
    const bool is_low = name == order.low;
    const Setting* partner = &setting_named(order.group, is_low ? order.high : order.low);
    // Of a group's range and a member's own, the later counts.
    const auto other = std::find_if(variety.variations.rbegin(), variety.variations.rend(),
                                    [&](const Variation& each) {
                                      return each.slot == variation.slot && each.setting == partner;
                                    });
    if (other == variety.variations.rend()) break;
    return OrderedRanges{&order, is_low ? &variation : &*other, is_low ? &*other : &variation};
  }
  return std::nullopt;
}

std::map<uint32_t, Profile> drawn_profiles(const Model& model, const Variety& variety,
                                           Demand demand) {
  std::map<uint32_t, std::vector<Override>> changes;
  for (const Variation& variation : variety.variations) {
    if (variation.setting == nullptr) continue;
    const bool is_high = more_asks_more(*variation.setting) == (demand == Demand::most);
    changes[variation.slot].push_back(number_override(variation.slot, 1, *variation.setting,
                                                      is_high ? variation.high : variation.low,
                                                      model.tick_rate));
  }
  std::map<uint32_t, Profile> profiles;
  for (const auto& [slot, rows] : changes) {
    Profile& profile = profiles[slot] = model.profiles[model.actors[slot].profile];
    profile.params = overridden_params(profile, rows, slot);
    if (!profile.weapons.empty())
      profile.weapons[0] = overridden_weapon(profile.weapons[0], rows, slot, 1);
  }
  return profiles;
}

}  // namespace fpssim
