#include "runtime/schema/parameter.hpp"

#include <algorithm>

namespace fpssim {

const Param* ParamGroup::find(std::string_view key) const {
  const auto found =
      std::find_if(params.begin(), params.end(), [&](const Param& p) { return p.name == key; });
  return found == params.end() ? nullptr : &*found;
}

size_t size_of(ParamType type) {
  switch (type) {
    case ParamType::flag: return sizeof(bool);
    case ParamType::precise: return sizeof(double);
    case ParamType::vector: return sizeof(Vec3);
    case ParamType::point: return sizeof(WorldPoint);
    case ParamType::offsets: return sizeof(Offsets);
    case ParamType::custom: return 0;
    default: return sizeof(uint32_t);
  }
}

Ticks to_ticks(double seconds, int32_t tick_rate) {
  // The nudge rounds up a half that the decimal text meant but a double cannot hold.
  const auto ticks = static_cast<Ticks>(seconds * tick_rate + 0.5000001);
  return seconds > 0 ? std::max(ticks, 1) : 0;
}

void store_number(const Param& param, void* group, double value, int32_t tick_rate) {
  switch (param.type) {
    // Adding zero turns -0 into 0, so that both spellings give one model.
    case ParamType::real: return store_param(param, group, static_cast<float>(value) + 0.0F);
    case ParamType::precise: return store_param(param, group, value + 0.0);
    case ParamType::flag: return store_param(param, group, value != 0);
    case ParamType::layers: return store_param(param, group, static_cast<uint32_t>(value));
    case ParamType::duration: return store_param(param, group, to_ticks(value, tick_rate));
    default: return store_param(param, group, static_cast<int32_t>(value));
  }
}

void store_null(const Param& param, void* group) {
  switch (param.type) {
    case ParamType::real: return store_param(param, group, unlimited);
    case ParamType::precise: return store_param(param, group, double{unlimited});
    case ParamType::vector: return store_param(param, group, Vec3{});
    case ParamType::point: return store_param(param, group, WorldPoint{});
    default: return store_param(param, group, int32_t{-1});
  }
}

bool store_checked(const Param& param, void* out, const std::optional<WorldPoint>& value,
                   int32_t tick_rate) {
  Param alone = param;
  alone.offset = 0;
  if (!value) {
    store_null(alone, out);
    return param.nullable();
  }
  const double most =
      param.type == ParamType::choice ? static_cast<double>(param.choices.size() - 1) : param.max;
  const auto fits = [&](double number) { return number >= param.min && number <= most; };
  if (param.type == ParamType::vector) {
    if (!fits(value->x) || !fits(value->y) || !fits(value->z)) return false;
    store_param(alone, out, to_local(*value, {}));
    return true;
  }
  const bool is_real = param.type == ParamType::real || param.type == ParamType::duration;
  if (!fits(value->x) || (!is_real && value->x != std::floor(value->x))) return false;
  store_number(alone, out, value->x, tick_rate);
  return true;
}

void store_defaults(const ParamGroup& table, void* group, int32_t tick_rate) {
  for (const Param& param : table.params) {
    if (param.type == ParamType::custom || param.required) continue;
    if (param.type == ParamType::offsets) {
      store_param(param, group, Offsets{1, {param.vector_fallback}});
    } else if (param.type == ParamType::vector) {
      store_param(param, group, param.vector_fallback);
    } else if (param.fallback) {
      store_number(param, group, *param.fallback, tick_rate);
    } else {
      store_null(param, group);
    }
  }
}

bool holds_valid_value(const Param& param, const void* group, int32_t tick_rate) {
  const auto in_range = [&](float value) {
    return value >= static_cast<float>(param.min) && value <= static_cast<float>(param.max);
  };
  const auto all_in_range = [&](Vec3 v) { return in_range(v.x) && in_range(v.y) && in_range(v.z); };
  switch (param.type) {
    case ParamType::real: {
      const auto value = load_param<float>(param, group);
      return in_range(value) || (param.nullable() && value == unlimited);
    }
    case ParamType::vector: {
      const auto v = load_param<Vec3>(param, group);
      return all_in_range(v) || (param.nullable() && v == Vec3{});
    }
    case ParamType::offsets: {
      const auto offsets = load_param<Offsets>(param, group);
      return offsets.count - 1 < Offsets::capacity &&
             std::ranges::all_of(offsets.items, all_in_range);
    }
    case ParamType::whole:
    case ParamType::duration: {
      const auto value = load_param<int32_t>(param, group);
      const bool timed = param.type == ParamType::duration;
      const double low = timed ? to_ticks(param.min, tick_rate) : param.min;
      const double high = timed ? to_ticks(param.max, tick_rate) : param.max;
      return (value >= low && value <= high) || (param.nullable() && value == -1);
    }
    case ParamType::flag: return load_param<uint8_t>(param, group) <= 1;
    case ParamType::choice: return load_param<uint32_t>(param, group) < param.choices.size();
    default: return param.type == ParamType::layers;
  }
}

}  // namespace fpssim
