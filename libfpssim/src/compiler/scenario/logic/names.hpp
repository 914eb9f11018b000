// Finds what a name in quotes stands for.
#pragma once

#include "compiler/scenario/logic/signatures.hpp"
#include "compiler/scenario/scenario.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// What an expression's names can refer to, and where its parts are kept.
struct Vocabulary {
  const Scenario& scenario;
  Storage& storage;
  Scenario* compiling = nullptr;   // the same scenario, while names and needs can be added to it
  const SimView* world = nullptr;  // for a host's own statement
};

Expression constant_of(double number);

// For a parameter of that type, which follows the arguments `before`. Throws an Error if it cannot
// be one, with the nearest name that can.
Expression resolve_name(const Vocabulary& vocabulary, const std::string& name, Type type,
                        std::span<const Expression> before);

// Of the `parameter` that an argument names; null for the present health.
const Param* parameter_in(const Expression& argument);

// Such as: unknown zone "valt"; did you mean "vault"?
std::string unknown_name(std::string_view what, std::string_view name,
                         std::vector<std::string_view> known);

}  // namespace fpssim
