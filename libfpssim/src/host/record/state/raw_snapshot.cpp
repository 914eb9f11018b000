#include "host/record/state/raw_snapshot.hpp"

#include <xxhash.h>

#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

uint64_t seal_of(const Scenario& scenario, const std::byte* state) {
  return XXH3_64bits(state, scenario.layout.bytes) ^ scenario.layout_key;
}

void check_room(const Scenario& scenario, size_t size) {
  if (size >= raw_snapshot_bytes(scenario)) return;
  throw Error("size is " + std::to_string(size) + ", but this scenario's snapshot_bytes is " +
              std::to_string(raw_snapshot_bytes(scenario)));
}

}  // namespace

void write_raw_snapshot(const Scenario& scenario, const std::byte* state,
                        std::span<std::byte> memory) {
  check_room(scenario, memory.size());
  const uint64_t seal = seal_of(scenario, state);
  std::memcpy(memory.data(), state, scenario.layout.bytes);
  std::memcpy(memory.data() + scenario.layout.bytes, &seal, sizeof seal);
}

const std::byte* state_in_raw_snapshot(const Scenario& scenario,
                                       std::span<const std::byte> memory) {
  check_room(scenario, memory.size());
  uint64_t seal = 0;
  std::memcpy(&seal, memory.data() + scenario.layout.bytes, sizeof seal);
  if (seal != seal_of(scenario, memory.data()))
    throw Error("the memory holds no snapshot of this scenario from this version of fpssim");
  return memory.data();
}

}  // namespace fpssim
