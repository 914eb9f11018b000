// The keys of `expect` and `test`. A test runner gives them their meaning.
#pragma once

#include "compiler/scenario/scenario.hpp"
#include "runtime/schema/parameter.hpp"

namespace fpssim {

extern const ParamGroup expect_table;
extern const ParamGroup test_table;

void check_expectations(const Scenario& scenario);

}  // namespace fpssim
