// Reads JSON into the structs that the parameter table describes.
#pragma once

#include "compiler/scenario/node.hpp"
#include "runtime/schema/parameter.hpp"

namespace fpssim {

void read_param(const Node& value, const Param& param, void* group, int32_t tick_rate);
// Refuses keys that are not in the table.
void check_keys(const Node& object, const ParamGroup& table);
// Overwrites the keys that the object gives, and leaves the rest.
void read_params(const Node& object, const ParamGroup& table, void* group, int32_t tick_rate);

template <class Group>
Group read_group(const std::optional<Node>& object, const ParamGroup& table, int32_t tick_rate) {
  auto group = defaults<Group>(table, tick_rate);
  if (object) read_params(*object, table, &group, tick_rate);
  return group;
}

// Names appear in events, messages and files, so they are short and hold no control characters.
void check_name(std::string_view name);
std::string read_name(const Node& value);

}  // namespace fpssim
