#pragma once

#include <string>

#include "compiler/support/json.hpp"

namespace fpssim {

// Every key of a scenario file, as JSON, for documentation and tools.
std::string describe_parameters();
// Every default, in the form that model/defaults.hpp reads.
Json describe_defaults();

}  // namespace fpssim
