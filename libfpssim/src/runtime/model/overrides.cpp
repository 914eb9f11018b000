#include "runtime/model/overrides.hpp"

#include <algorithm>

#include "runtime/memory/lists.hpp"

namespace fpssim {
namespace {

void copy_value(const Override& change, const Setting& setting, void* params) {
  std::memcpy(static_cast<std::byte*>(params) + setting.group_offset + setting.param->offset,
              change.value.data(), size_of(setting.param->type));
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

Override* find_override(std::span<Override> rows, const Override& change) {
  const auto same =
      std::ranges::find_if(rows, [&](const Override& row) { return set_the_same(row, change); });
  return same != rows.end() ? &*same : nullptr;
}

void apply_override(const Override& change, const Setting& setting, const Profile& profile,
                    ActorParams& params) {
  copy_value(change, setting, &params);
  if (setting.leads >= 0) follow_leader(setting.leads, profile.inherited, params);
  if (setting.table == &movement_table) params.slopes = slope_limits(params.movement);
}

const Setting* find_rule_setting(uint32_t key) {
  static const auto all = [] {
    FixedList<Setting, 32> list;
    // These two decide the layout of the state.
    for (const Param& param : rules_table.params) {
      if (param.name != "mode" && param.name != "rounds")
        list.push({&param, &rules_table, 0, short_key(param.name)});
    }
    return list;
  }();
  const auto found = std::ranges::find(all, key, &Setting::key);
  return found != all.end() ? &*found : nullptr;
}

void apply_override(const Override& change, Rules& rules) {
  copy_value(change, *find_rule_setting(change.key), &rules);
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

std::optional<OrderedRanges> ordered_ranges(const Randomization& randomization,
                                            const RandomRange& range) {
  if (range.setting == nullptr) return std::nullopt;
  const std::string_view name = range.setting->param->name;
  for (const KeyOrder& order : key_orders) {
    if (name != order.low && name != order.high) continue;
    const bool is_low = name == order.low;
    const Setting* partner = &setting_named(order.group, is_low ? order.high : order.low);
    // Of a group's range and a member's own, the later counts.
    const RandomRange* other = nullptr;
    for (const RandomRange* each : randomization.ranges_of(range.slot)) {
      if (each->setting == partner) other = each;
    }
    if (other == nullptr) break;
    return OrderedRanges{&order, is_low ? &range : other, is_low ? other : &range};
  }
  return std::nullopt;
}

}  // namespace fpssim
