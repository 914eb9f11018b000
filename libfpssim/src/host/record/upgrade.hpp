// The only code that knows of earlier formats. It gives a chunk what that format did not store.
#pragma once

#include <functional>

#include "compiler/scenario/scenario.hpp"

namespace fpssim {

void upgrade_scenario(Record& scenario, uint32_t version);
// `scenario` is called only if the header cannot be completed without the replay's scenario.
void upgrade_replay_header(Record& header, uint32_t version,
                           const std::function<const Scenario&()>& scenario);

}  // namespace fpssim
