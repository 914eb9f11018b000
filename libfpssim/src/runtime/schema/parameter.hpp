// The parameter table. It drives parsing, validation, hashing, run-time changes and the reference.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

#include "runtime/math/vec3.hpp"

namespace fpssim {

enum class ParamType {
  real,      // float; null is `unlimited`
  precise,   // double
  whole,     // int32_t; null is -1
  flag,      // bool
  choice,    // a 32-bit enum, in the order of `choices`
  layers,    // uint32_t
  duration,  // written in seconds and held as Ticks; null is `never`
  vector,    // Vec3; null is zero
  point,     // WorldPoint
  offsets,   // Offsets
  custom,    // listed here, but read by its own code
};

using Ticks = int32_t;
inline constexpr Ticks never = -1;
inline constexpr double max_duration = 1e6;

struct Offsets {
  static constexpr uint32_t capacity = 8;
  uint32_t count = 0;
  std::array<Vec3, capacity> items;

  friend bool operator==(const Offsets&, const Offsets&) = default;
};

struct Param {
  std::string_view name;
  ParamType type = ParamType::custom;
  size_t offset = 0;
  std::optional<double> fallback;  // none: the default is null
  double min = 0;
  double max = 0;
  std::string_view unit;
  std::string_view help;
  std::span<const std::string_view> choices = {};  // or the names of a vector's parts
  Vec3 vector_fallback = {};
  bool required = false;
  std::string_view shape = {};  // of a custom parameter; see rows::custom

  constexpr bool nullable() const { return !fallback && !required; }
};

struct ParamGroup {
  std::string_view name;
  std::span<const Param> params;

  const Param* find(std::string_view key) const;
};

template <class T>
T load_param(const Param& param, const void* group) {
  T value;
  std::memcpy(&value, static_cast<const std::byte*>(group) + param.offset, sizeof value);
  return value;
}

template <class T>
void store_param(const Param& param, void* group, const T& value) {
  std::memcpy(static_cast<std::byte*>(group) + param.offset, &value, sizeof value);
}

size_t size_of(ParamType type);
// To the nearest tick, halves up; a positive duration is at least one tick.
Ticks to_ticks(double seconds, int32_t tick_rate);
// For the types that hold one number.
void store_number(const Param& param, void* group, double value, int32_t tick_rate);
void store_null(const Param& param, void* group);
// Stores a number, a vector or null at `out` itself. False if a scenario could not have given it.
bool store_checked(const Param& param, void* out, const std::optional<WorldPoint>& value,
                   int32_t tick_rate);
void store_defaults(const ParamGroup& table, void* group, int32_t tick_rate);
// Whether the stored value is one that a scenario could have given.
bool holds_valid_value(const Param& param, const void* group, int32_t tick_rate);

template <class Group>
Group defaults(const ParamGroup& table, int32_t tick_rate) {
  Group group{};
  store_defaults(table, &group, tick_rate);
  return group;
}

}  // namespace fpssim
