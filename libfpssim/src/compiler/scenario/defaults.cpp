#include "compiler/scenario/defaults.hpp"

#include <nlohmann/json.hpp>

#include "compiler/scenario/embedded.hpp"

namespace fpssim {

const DefaultValues& first_defaults() {
  static const auto values = std::make_shared<const Json>(parse_json(first_defaults_text()));
  return values;
}

DefaultValues parse_defaults(std::string_view text) {
  Json values = *first_defaults();
  const Json given = parse_json(text);
  const Node tables(given, "defaults");
  for (const std::string& table : tables.keys()) {
    for (const std::string& key : tables.at(table).keys()) values[table][key] = given[table][key];
  }
  return std::make_shared<const Json>(std::move(values));
}

std::optional<Node> Defaults::stored(const ParamGroup& table) const {
  return stored_ != nullptr ? Node(*stored_, "defaults").find(table.name) : std::nullopt;
}

std::optional<Node> Defaults::stored(const ParamGroup& table, std::string_view key) const {
  const std::optional<Node> values = stored(table);
  return values ? values->find(key) : std::nullopt;
}

void Defaults::fill(const ParamGroup& table, void* group) const {
  store_defaults(table, group, tick_rate_);
  const std::optional<Node> values = stored(table);
  if (!values) return;
  for (const Param& param : table.params) {
    const std::optional<Node> value = values->find(param.name);
    if (value && param.type != ParamType::custom) read_param(*value, param, group, tick_rate_);
  }
}

}  // namespace fpssim
