#include "record/state_codec.hpp"

#include <algorithm>

#include "io/error.hpp"
#include "record/state_check.hpp"

namespace fpssim {
namespace {

std::string width_name(const RowTable& table) { return std::string(table.name) + "#width"; }

void decode_section(const Record& record, const SectionTable& table, const SectionLayout& layout,
                    std::byte* data) {
  const size_t count = count_rows(record, table);
  const size_t width = std::max(record.value<uint32_t>(width_name(table)), 1U);
  std::vector<std::byte> rows(count * table.row_bytes);
  get_rows(record, table, rows.data(), count);
  for (size_t i = 0; i < count; ++i) {
    const std::byte* row = rows.data() + i * table.row_bytes;
    if (is_zero(row, table.row_bytes)) continue;
    const size_t place = i / width * layout.width + i % width;
    if (i % width >= layout.width || place >= layout.rows) {
      throw Error("it holds more of " + std::string(table.name) +
                  " than the scenario has room for");
    }
    std::memcpy(data + layout.offset + place * table.row_bytes, row, table.row_bytes);
  }
}

}  // namespace

Record encode_state(const State& state) {
  Record record;
  for (size_t i = 0; i < section_count; ++i) {
    const SectionTable& table = state_table()[i];
    const SectionLayout& layout = state.layout().sections.at(i);
    const std::byte* rows = state.data() + layout.offset;
    size_t count = layout.rows;
    while (count > 0 && is_zero(rows + (count - 1) * table.row_bytes, table.row_bytes)) --count;
    put_rows(record, table, rows, count);
    if (layout.width > 1) record.put_value(width_name(table), layout.width);
  }
  return record;
}

std::vector<std::byte> decode_state(const Record& record, const Model& model) {
  std::vector<std::byte> bytes(model.layout.bytes);
  for (size_t i = 0; i < section_count; ++i) {
    decode_section(record, state_table()[i], model.layout.sections.at(i), bytes.data());
  }
  check_and_complete(model, State(model.layout, bytes.data()));
  return bytes;
}

}  // namespace fpssim
