// A profile's parameters with drawn and set values on top, which act as written ones would.
#pragma once

#include "runtime/model/profile.hpp"
#include "runtime/model/task.hpp"
#include "runtime/schema/rows/match_rows.hpp"
#include "runtime/schema/rules.hpp"

namespace fpssim {

// `weapon` counts from 1, and is ignored unless the setting is a weapon's.
Override number_override(uint32_t slot, uint32_t weapon, const Setting& setting, double value,
                         int32_t tick_rate);

inline bool set_the_same(const Override& a, const Override& b) {
  return a.slot == b.slot && a.key == b.key && a.weapon == b.weapon;
}
// The one of `rows` that sets the same thing, or null.
Override* find_override(std::span<Override> rows, const Override& change);

// Visits (row, setting) for the rows that `is_wanted` picks. Keys that follow others come last, so
// that their own values stand.
template <class IsWanted, class Visit>
void for_each_override(std::span<const Override> rows, IsWanted is_wanted, Visit visit) {
  bool has_followers = false;
  for (const Override& row : rows) {
    if (!is_wanted(row)) continue;
    const Setting& setting = *find_setting(row.key);
    has_followers |= setting.follows;
    if (!setting.follows) visit(row, setting);
  }
  if (!has_followers) return;
  for (const Override& row : rows) {
    if (is_wanted(row) && find_setting(row.key)->follows) visit(row, *find_setting(row.key));
  }
}

// Changes the key, and those that depend on it.
void apply_override(const Override& change, const Setting& setting, const Profile& profile,
                    ActorParams& params);

// The keys of `rules` that can be drawn for one game, as Settings; null for any other.
const Setting* find_rule_setting(uint32_t key);
void apply_override(const Override& change, Rules& rules);

ActorParams overridden_params(const Profile& profile, std::span<const Override> rows,
                              uint32_t slot);
// `weapon` counts from 1.
WeaponParams overridden_weapon(WeaponParams params, std::span<const Override> rows, uint32_t slot,
                               uint32_t weapon);

// That of which `range` is one half; nothing unless both keys are drawn for its actor.
std::optional<OrderedRanges> ordered_ranges(const Randomization& randomization,
                                            const RandomRange& range);

}  // namespace fpssim
