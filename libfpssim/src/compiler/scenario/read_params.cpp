#include "compiler/scenario/read_params.hpp"

#include <algorithm>

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

Vec3 read_vector(const Node& value, const Param& param) {
  return to_local(value.triple(param.min, param.max), {});
}

Vec3 read_parts(const Node& value, const Param& param) {
  if (param.choices.empty() || value.is_list()) return read_vector(value, param);
  value.allow_keys(param.choices);
  const auto part = [&](int index) {
    const std::optional<Node> given = value.given(param.choices[index]);
    return given ? static_cast<float>(given->number(param.min, param.max))
                 : param.vector_fallback[index];
  };
  return {part(0), part(1), part(2)};
}

Offsets read_offsets(const Node& list, const Param& param) {
  if (list.size() == 0 || list.size() > Offsets::capacity) {
    list.fail_expecting("a list of 1 to " + std::to_string(Offsets::capacity) + " offsets");
  }
  Offsets offsets{static_cast<uint32_t>(list.size())};
  for (uint32_t i = 0; i < offsets.count; ++i)
    offsets.items.at(i) = read_vector(list.item(i), param);
  return offsets;
}

double read_number(const Node& value, const Param& param) {
  switch (param.type) {
    case ParamType::flag: return value.flag() ? 1 : 0;
    case ParamType::choice: return static_cast<double>(value.choice(param.choices));
    case ParamType::whole: return static_cast<double>(value.whole(param.min, param.max));
    case ParamType::layers:
      if (value.is_text() && value.word() == "all") return all_layers;
      return static_cast<double>(value.whole(param.min, param.max));
    default: return value.number(param.min, param.max);
  }
}

}  // namespace

void read_param(const Node& value, const Param& param, void* group, int32_t tick_rate) {
  if (value.is_null() && param.nullable()) return store_null(param, group);
  switch (param.type) {
    case ParamType::vector: return store_param(param, group, read_parts(value, param));
    case ParamType::point: return store_param(param, group, value.point());
    case ParamType::offsets: return store_param(param, group, read_offsets(value, param));
    default: return store_number(param, group, read_number(value, param), tick_rate);
  }
}

void check_keys(const Node& object, const ParamGroup& table) {
  std::vector<std::string_view> known;
  for (const Param& param : table.params) known.push_back(param.name);
  object.allow_keys(known);
}

void read_params(const Node& object, const ParamGroup& table, void* group, int32_t tick_rate) {
  check_keys(object, table);
  for (const Param& param : table.params) {
    const std::optional<Node> value =
        param.required ? object.at(param.name) : object.find(param.name);
    if (value && param.type != ParamType::custom) read_param(*value, param, group, tick_rate);
  }
}

void check_name(std::string_view name) {
  if (name.empty() || name.size() > max_name_bytes) {
    throw Error("a name must have from 1 to " + std::to_string(max_name_bytes) + " bytes, and " +
                in_quotes(name) + " has " + std::to_string(name.size()));
  }
  const auto is_control = [](unsigned char letter) { return letter < 0x20 || letter == 0x7f; };
  if (!is_utf8(name) || std::any_of(name.begin(), name.end(), is_control)) {
    throw Error("the name " + in_quotes(name) + " holds a control character or is not UTF-8");
  }
}

std::string read_name(const Node& value) {
  std::string name = value.text();
  with_error_context(value.path(), Fault::scenario, [&] { check_name(name); });
  return name;
}

}  // namespace fpssim
