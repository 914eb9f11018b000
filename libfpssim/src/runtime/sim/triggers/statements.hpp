// The edits of the language. Each works out its arguments, and then calls the owner's verb.
#pragma once

#include "runtime/sim/logic/evaluation.hpp"

namespace fpssim {

std::span<const Operation> edit_operations();

// A statement that fails changes nothing. The events that it causes come on the next tick.
void run_statement(const Sim& sim, Evaluation& in, const Expression& statement);

}  // namespace fpssim
