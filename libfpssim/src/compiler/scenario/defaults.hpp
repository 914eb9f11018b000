// What a scenario means by the keys that it leaves out. A stored scenario brings the defaults that
// it was compiled with, so that a later change to a table does not change it.
#pragma once

#include <memory>

#include "compiler/scenario/read_params.hpp"

namespace fpssim {

// The defaults as JSON: for each table by name, an object of its keys.
using DefaultValues = std::shared_ptr<const Json>;

// Each parameter's default as it was when the parameter was first released.
const DefaultValues& first_defaults();
// Reads stored ones. Parameters that are younger than the file get their first default.
DefaultValues parse_defaults(std::string_view text);

class Defaults {
 public:
  Defaults() = default;
  // With no `stored`, those of the tables.
  Defaults(const Json* stored, int32_t tick_rate) : stored_(stored), tick_rate_(tick_rate) {}

  // For a key that is read by code of its own; nothing if that code's default holds.
  std::optional<Node> stored(const ParamGroup& table, std::string_view key) const;

  void fill(const ParamGroup& table, void* group) const;

  // The defaults, with the keys that the object gives on top.
  template <class Group>
  Group read(const ParamGroup& table, const std::optional<Node>& object = std::nullopt) const {
    Group group{};
    fill(table, &group);
    if (object) read_params(*object, table, &group, tick_rate_);
    return group;
  }

 private:
  std::optional<Node> stored(const ParamGroup& table) const;

  const Json* stored_ = nullptr;
  int32_t tick_rate_ = 1;
};

}  // namespace fpssim
