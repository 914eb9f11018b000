#include "record/raw_snapshot.hpp"

#include <xxhash.h>

#include "io/error.hpp"

namespace fpssim {
namespace {

uint64_t seal_of(const Model& model, const std::byte* state) {
  return XXH3_64bits(state, model.layout.bytes) ^ model.layout_key;
}

void check_room(const Model& model, size_t size) {
  if (size >= raw_snapshot_bytes(model)) return;
  throw Error("size is " + std::to_string(size) + ", but this scenario's snapshot_bytes is " +
              std::to_string(raw_snapshot_bytes(model)));
}

}  // namespace

void write_raw_snapshot(const Model& model, const std::byte* state, std::span<std::byte> memory) {
  check_room(model, memory.size());
  const uint64_t seal = seal_of(model, state);
  std::memcpy(memory.data(), state, model.layout.bytes);
  std::memcpy(memory.data() + model.layout.bytes, &seal, sizeof seal);
}

const std::byte* state_in_raw_snapshot(const Model& model, std::span<const std::byte> memory) {
  check_room(model, memory.size());
  uint64_t seal = 0;
  std::memcpy(&seal, memory.data() + model.layout.bytes, sizeof seal);
  if (seal != seal_of(model, memory.data()))
    throw Error("the memory holds no snapshot of this scenario from this version of fpssim");
  return memory.data();
}

}  // namespace fpssim
