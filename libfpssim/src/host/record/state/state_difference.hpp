// Comparing states, field by field.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

struct Difference {
  std::string message;
  std::string actor;  // empty if the field is nobody's
  std::string field;
  std::string expected;
  std::string actual;
};

// Each as table.field.
using FieldSet = std::set<std::string, std::less<>>;

// The first hashed field in which two states differ. With `only`, no other field is looked at, and
// zero has no sign.
std::optional<Difference> first_difference(const SimView& before, const SimView& after,
                                           const FieldSet* only = nullptr);
// The same for two rows of any table. It gives the field and its values, but no message.
std::optional<Difference> first_difference(const RowTable& table, const void* before,
                                           const void* after);
// Writes the message, given whose field it is.
Difference owned_by(const std::string& owner, Difference difference);

}  // namespace fpssim
