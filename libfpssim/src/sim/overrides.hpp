#pragma once

#include <string_view>

#include "sim/sim.hpp"

namespace fpssim {

// Changes one parameter of one actor to a value written as JSON, or refuses and changes nothing.
void set_parameter(const Sim& sim, uint32_t slot, std::string_view path, std::string_view value);
void set_number(const Sim& sim, uint32_t slot, const Setting& setting, double value);

}  // namespace fpssim
