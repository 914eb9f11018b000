// Compiles the language of triggers. An error names the column, and the nearest known name.
#pragma once

#include "compiler/scenario/logic/names.hpp"

namespace fpssim {

// Which of `actor`, `other`, `object`, `amount`, `position`, `state`, `name` and `team` mean
// something where an expression stands.
using Context = std::vector<std::string_view>;

// One that gives a number, or that is true or false.
Expression compile_expression(std::string_view source, const Vocabulary& vocabulary,
                              const Context& context = {});
Expression compile_statement(std::string_view source, const Vocabulary& vocabulary,
                             const Context& context = {});

}  // namespace fpssim
