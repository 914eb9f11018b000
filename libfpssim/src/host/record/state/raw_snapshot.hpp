// A state in the host's own memory: the block itself, and a checksum that ties it to its scenario
// and to this version of the library.
#pragma once

#include <span>

#include "compiler/scenario/scenario.hpp"

namespace fpssim {

inline size_t raw_snapshot_bytes(const Scenario& scenario) {
  return scenario.layout.bytes + sizeof(uint64_t);
}

void write_raw_snapshot(const Scenario& scenario, const std::byte* state,
                        std::span<std::byte> memory);
const std::byte* state_in_raw_snapshot(const Scenario& scenario, std::span<const std::byte> memory);

}  // namespace fpssim
