// Reads policies, which a scenario holds whole.
#pragma once

#include "compiler/scenario/scenario.hpp"

namespace fpssim {

Network read_network(const Node& policy, Storage& storage);

// Replaces each file or bundled policy that the document names with what that holds.
Source with_policies_inline(const Source& source);

// Those in the scenario's `policies`, before any archetype is read.
void read_named_policies(const Node& root, Scenario& scenario);
// An archetype's `policy`: one of those by name, a policy itself, or null.
const Policy* read_policy(const Node& value, Scenario& scenario);

}  // namespace fpssim
