// A compiled scenario.
#include "support.hpp"

namespace fpssim::testing {

void fuzz(std::string_view data) {
  if (const auto scenario = compile(data)) exercise(scenario.get());
}

}  // namespace fpssim::testing
