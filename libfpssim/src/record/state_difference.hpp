// Comparing states, field by field.
#pragma once

#include <optional>
#include <string>

#include "sim/sim.hpp"

namespace fpssim {

struct Difference {
  std::string message;
  std::string actor;  // empty if the field is nobody's
  std::string field;
  std::string expected;
  std::string actual;
};

// The first hashed field in which two states differ.
std::optional<Difference> first_difference(const Sim& before, const Sim& after);

}  // namespace fpssim
