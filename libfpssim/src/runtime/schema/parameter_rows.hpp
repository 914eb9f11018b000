// Shorthand for writing parameter tables. A table's file names its struct `Group`.
#pragma once

#include "runtime/schema/limits.hpp"
#include "runtime/schema/parameter.hpp"

#define FPSSIM_KEY(member) \
  ::fpssim::rows::Key { #member, offsetof(Group, member) }

namespace fpssim::rows {

struct Key {
  std::string_view name;
  size_t offset;
};

using Fallback = std::optional<double>;
using Text = std::string_view;
inline constexpr Fallback null = std::nullopt;

constexpr Param real(Key key, Fallback fallback, double min, double max, Text unit, Text help) {
  return {key.name, ParamType::real, key.offset, fallback, min, max, unit, help};
}
constexpr Param precise(Key key, Fallback fallback, double min, double max, Text unit, Text help) {
  return {key.name, ParamType::precise, key.offset, fallback, min, max, unit, help};
}
constexpr Param whole(Key key, Fallback fallback, double min, double max, Text help) {
  return {key.name, ParamType::whole, key.offset, fallback, min, max, "", help};
}
constexpr Param flag(Key key, bool fallback, Text help) {
  return {key.name, ParamType::flag, key.offset, fallback ? 1 : 0, 0, 1, "", help};
}
constexpr Param choice(Key key, Fallback fallback, std::span<const Text> choices, Text help) {
  return {key.name, ParamType::choice, key.offset, fallback, 0, 0, "", help, choices};
}
constexpr Param layers(Key key, uint32_t fallback, Text help) {
  return {key.name, ParamType::layers, key.offset, fallback, 0, all_layers, "", help};
}
constexpr Param duration(Key key, Fallback fallback, Text help) {
  return {key.name, ParamType::duration, key.offset, fallback, 0, max_duration, "s", help};
}
constexpr Param vector(Key key, std::optional<Vec3> fallback, double min, double max, Text unit,
                       Text help) {
  return {key.name,   ParamType::vector,
          key.offset, fallback ? Fallback{0} : null,
          min,        max,
          unit,       help,
          {},         fallback.value_or(Vec3{})};
}
// A vector that may also be written as an object, where a part that is left out has its default.
constexpr Param with_parts(std::span<const Text, 3> names, Param param) {
  param.choices = names;
  return param;
}
constexpr Param offsets(Key key, Vec3 fallback, Text help) {
  return {key.name, ParamType::offsets, key.offset, 0, -100, 100, "m", help, {}, fallback};
}
constexpr Param point(Key key, Text help) {
  return {key.name, ParamType::point, key.offset, null, -max_coordinate, max_coordinate, "m", help};
}
// `shape` is what the key takes, for the JSON Schema, such as "text | list[point]". Its terms:
//   text, number, whole, flag, point, object, any, event_kind, status, 'a_word'
//   list[shape], list[shape, length], map[shape] (by names that the user chooses)
//   a table's name, with `any` for `*`; or task.sensors, for any of the tables under that name
constexpr Param custom(Text name, Text help, Text shape = {}) {
  Param param{name, ParamType::custom, 0, null, 0, 0, "", help};
  param.shape = shape;
  return param;
}
constexpr Param required(Param param) {
  param.required = true;
  return param;
}

}  // namespace fpssim::rows
