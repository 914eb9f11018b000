// A host's own statements and expressions, in the language of triggers.
#pragma once

#include <string>

#include "runtime/sim/core/sim.hpp"

namespace fpssim {

// These throw where a trigger would report `trigger_error`, and then nothing has changed.
void run_as_edit(const Sim& sim, const std::string& source);
double evaluate(const SimView& sim, const std::string& source);

}  // namespace fpssim
