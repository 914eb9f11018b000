#include "runtime/model/power_up_effect.hpp"

#include <algorithm>

namespace fpssim {
namespace {

// The result is kept within the parameter's range, and null stays null.
void multiply(const Param& param, double factor, int32_t tick_rate, void* group) {
  double value = 0;
  if (param.type == ParamType::real) {
    value = load_param<float>(param, group);
    if (param.nullable() && value == unlimited) return;
  } else {
    value = load_param<int32_t>(param, group);
    if (value < 0) return;
    if (param.type == ParamType::duration) value /= tick_rate;
  }
  value = std::clamp(value * factor, param.min, param.max);
  store_number(param, group, param.type == ParamType::whole ? value + 0.5 : value, tick_rate);
}

void apply_change(const ParamChange& change, int32_t tick_rate, void* params) {
  const Param& param = *change.setting->param;
  std::byte* group = static_cast<std::byte*>(params) + change.setting->group_offset;
  if (change.factor) return multiply(param, *change.factor, tick_rate, group);
  std::memcpy(group + param.offset, change.value.data(), size_of(param.type));
}

}  // namespace

void apply_effect(const PowerUpEffect& effect, int32_t tick_rate, ActorParams& params) {
  for (const ParamChange& change : effect.changes) {
    if (change.setting->table != &weapon_table) apply_change(change, tick_rate, &params);
  }
  params.slopes = slope_limits(params.movement);
}

void apply_effect(const PowerUpEffect& effect, int32_t tick_rate, WeaponParams& weapon) {
  for (const ParamChange& change : effect.changes) {
    if (change.setting->table == &weapon_table) apply_change(change, tick_rate, &weapon);
  }
}

}  // namespace fpssim
