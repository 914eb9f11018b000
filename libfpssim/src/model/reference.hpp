#pragma once

#include <string>

namespace fpssim {

// Every key of a scenario file, as JSON, for documentation and tools.
std::string describe_parameters();

}  // namespace fpssim
