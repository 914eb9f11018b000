#include "compiler/scenario/actors/read_effect.hpp"

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "compiler/scenario/actors/settings.hpp"
#include "compiler/scenario/read_params.hpp"
#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

// Nothing can be refused when an effect begins or ends, so it changes nothing that needs room for
// the body, has to agree with another key, or only counts at the start or the end of a life.
bool can_change_for_a_while(const std::string& path, const Setting& setting) {
  constexpr auto fixed = std::to_array<std::string_view>(
      {"body.crouch_height", "body.collision_mask", "body.solid", "movement.mode", "health.armor",
       "health.respawn_delay", "weapon.kind", "weapon.ammo", "weapon.max_ammo", "weapon.magazine"});
  const auto holds_it = [&](const KeyOrder& order) {
    return order.group == setting.table->name &&
           (order.low == setting.param->name || order.high == setting.param->name);
  };
  return std::ranges::find(fixed, path) == fixed.end() &&
         std::ranges::none_of(key_orders, holds_it);
}

ParamChange read_change(const std::string& path, const Node& value, int32_t tick_rate) {
  ParamChange change{
      with_error_context(value.path(), Fault::scenario, [&] { return &require_setting(path); })};
  if (!can_change_for_a_while(path, *change.setting)) value.fail("an effect cannot change this");
  Param alone = *change.setting->param;
  alone.offset = 0;
  const bool is_number = alone.type == ParamType::real || alone.type == ParamType::whole ||
                         alone.type == ParamType::duration;
  if (is_number && value.json().is_object()) {
    value.allow_keys(std::array<std::string_view, 1>{"times"});
    change.factor = static_cast<float>(value.at("times").number(0, 1e6));
  } else {
    read_param(value, alone, change.value.data(), tick_rate);
  }
  return change;
}

}  // namespace

PowerUpEffect read_effect(const Node& object, Scenario& scenario) {
  PowerUpEffect effect;
  std::vector<ParamChange> changes;
  for (const std::string& path : object.keys()) {
    const ParamChange& change =
        changes.emplace_back(read_change(path, object.at(path), scenario.tick_rate));
    effect.key =
        combine(name_key(path, effect.key), std::bit_cast<uint32_t>(change.factor.value_or(-1)));
    for (const uint32_t word : change.value) effect.key = combine(effect.key, word);
  }
  if (changes.empty()) object.fail_expecting("at least one parameter");
  effect.changes = scenario.storage.keep(std::move(changes));
  return effect;
}

}  // namespace fpssim
