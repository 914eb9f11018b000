
#include "host/record/state/state_hash.hpp"

#include "compiler/support/columns.hpp"
#include "runtime/math/random.hpp"

namespace fpssim {
namespace {

uint64_t hash_field(const std::byte* data, size_t bytes, uint64_t key) {
  uint64_t sum = 0;
  if (bytes % 4 != 0) {
    for (uint64_t i = 0; i < bytes; ++i) {
      if (data[i] != std::byte{}) sum += scramble(key + (i << 32U) + static_cast<uint8_t>(data[i]));
    }
    return sum;
  }
  for (uint64_t i = 0; i < bytes; i += 4) {
    uint32_t word = 0;
    std::memcpy(&word, data + i, sizeof word);
    if (word != 0) sum += scramble(key + (i << 32U) + word);
  }
  return sum;
}

}  // namespace

uint64_t hash_state(const StateView& state) {
  uint64_t sum = 0;
  for (size_t section = 0; section < section_count; ++section) {
    const SectionTable& table = state_table()[section];
    const SectionLayout& layout = state.layout().sections[section];
    if (!table.hashed || layout.rows == 0) continue;
    const uint64_t section_key = name_key(table.name);
    for (uint32_t index = 0; index < layout.rows; ++index) {
      const std::byte* row = state.data() + layout.offset + index * table.row_bytes;
      if (is_zero(row, table.row_bytes)) continue;
      const uint64_t row_key =
          combine(section_key, uint64_t{index / layout.width} << 8U | index % layout.width);
      for (const Field& field : table.fields) {
        if (!field.derived)
          sum += hash_field(row + field.offset, field.bytes(), row_key ^ field.key);
      }
    }
  }
  return scramble(sum);
}

std::vector<std::string> hashed_fields() {
  std::vector<std::string> names;
  for (const SectionTable& table : state_table()) {
    for (const Field& field : table.fields) {
      if (table.hashed && !field.derived) names.push_back(column_name(table, field.name));
    }
  }
  return names;
}

}  // namespace fpssim
