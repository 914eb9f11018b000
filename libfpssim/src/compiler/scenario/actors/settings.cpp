
#include "compiler/scenario/actors/settings.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {

const Setting& require_setting(const std::string& path) {
  std::vector<std::string> names;
  for (const Setting& setting : settings()) {
    names.push_back(std::string(setting.table->name) + "." + std::string(setting.param->name));
    if (names.back() == path) return setting;
  }
  constexpr std::array<std::string_view, 6> fixed{"weapon.muzzles",   "weapon.name",
                                                  "weapon.ammo_type", "health.drops",
                                                  "brain.markers",    "brain.states"};
  if (std::ranges::find(fixed, path) != fixed.end()) {
    throw Error(path + " cannot be changed at run time; use a changed scenario");
  }
  std::sort(names.begin(), names.end());
  // The key is often given without its group.
  const auto is_in_a_group = [&](const std::string& name) { return name.ends_with("." + path); };
  if (std::ranges::any_of(names, is_in_a_group)) {
    std::erase_if(names, std::not_fn(is_in_a_group));
    if (names.size() == 1)
      throw Error("unknown parameter " + in_quotes(path) + "; did you mean " + in_quotes(names[0]) +
                  "?");
  }
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw Error("unknown parameter " + in_quotes(path) + "; " + suggestion(path, known));
}

void check_order(const KeyOrder& order, float low, float high) {
  if (high >= order.factor * low) return;
  const auto shown = [&](std::string_view key, float value) {
    return std::string(order.group) + "." + std::string(key) + " (" +
           number_text(std::round(value * 1e4) / 1e4) + ")";
  };
  throw Error(shown(order.high, high) + " must be at least " + (order.factor == 2 ? "twice " : "") +
              shown(order.low, order.factor * low));
}

void check_consistent(const ActorParams& params) {
  if (const auto clash = find_clash(params)) check_order(*clash->order, clash->low, clash->high);
}

}  // namespace fpssim
