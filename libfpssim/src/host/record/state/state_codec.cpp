
#include "host/record/state/state_codec.hpp"

#include <algorithm>

#include "compiler/support/columns.hpp"
#include "compiler/support/error.hpp"
#include "host/record/state/state_check.hpp"

namespace fpssim {
namespace {

std::string width_name(const RowTable& table) { return std::string(table.name) + "#width"; }

void decode_section(const Record& record, const SectionTable& table, const SectionLayout& layout,
                    bool drops_surplus, std::byte* data) {
  const size_t count = count_rows(record, table);
  const size_t width = stored_width(record, table);
  std::vector<std::byte> rows(count * table.row_bytes);
  get_rows(record, table, rows.data(), count);
  for (size_t i = 0; i < count; ++i) {
    const std::byte* row = rows.data() + i * table.row_bytes;
    if (is_zero(row, table.row_bytes)) continue;
    const size_t place = i / width * layout.width + i % width;
    if (i % width >= layout.width || place >= layout.rows) {
      if (drops_surplus) continue;
      const std::string key = std::string(table.name) + "s";
      throw Error("it holds more " + key + " than the scenario has room for" +
                  (capacity_table.find(key) != nullptr ? "; raise capacity." + key : ""));
    }
    std::memcpy(data + layout.offset + place * table.row_bytes, row, table.row_bytes);
  }
}

// For a state with more of an actor's rows than the scenario has.
void fit_presences(const Record& record, const State& state) {
  const RowTable& table = state_table()[section_of<Presence>()];
  const std::vector<Presence> stored = get_rows<Presence>(record, table);
  const size_t width = stored_width(record, table);
  for (size_t i = 0; i < stored.size() && i / width < state.rows<Actor>().size(); ++i) {
    const std::span<Presence> rows = state.rows_of<Presence>(i / width);
    if (i % width == 0) rows[0].hurt_at = stored[i].hurt_at;
    if (stored[i].zones == 0) continue;
    auto row = rows.begin() + static_cast<ptrdiff_t>(i % width % rows.size());
    if (row->zones != 0) row = std::ranges::find(rows, 0U, &Presence::zones);
    if (row == rows.end()) throw Error("an actor is in too many zones; raise capacity.zones");
    row->zones = stored[i].zones;
    row->shift = static_cast<int32_t>(i % width + stored[i].shift - (row - rows.begin()));
  }
}

}  // namespace

Record encode_state(const StateView& state) {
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

uint32_t stored_width(const Record& record, const RowTable& table) {
  return std::max(record.value<uint32_t>(width_name(table)), 1U);
}

std::vector<std::byte> decode_rows(const Record& record, const Scenario& scenario,
                                   Surplus surplus) {
  std::vector<std::byte> bytes(scenario.layout.bytes);
  for (size_t i = 0; i < section_count; ++i) {
    const SectionTable& table = state_table()[i];
    const uint32_t width = scenario.layout.sections.at(i).width;
    if (i == section_of<Presence>() && width == static_cast<uint32_t>(scenario.capacity.zones) &&
        stored_width(record, table) > width) {
      fit_presences(record, {scenario.layout, bytes.data()});
      continue;
    }
    const bool follows_profiles = table.per_actor && i != section_of<Actor>();
    const bool follows_logic = i == section_of<WorldVariable>() ||
                               i == section_of<TeamVariable>() || i == section_of<TriggerState>() ||
                               i == section_of<Round>() || i == section_of<RoundScore>();
    const bool drops =
        surplus != Surplus::refuse && (follows_profiles || follows_logic || !table.hashed);
    decode_section(record, table, scenario.layout.sections.at(i), drops, bytes.data());
  }
  return bytes;
}

std::vector<std::byte> decode_state(const Record& record, const Scenario& scenario) {
  std::vector<std::byte> bytes = decode_rows(record, scenario, Surplus::refuse);
  const State state(scenario.layout, bytes.data());
  check_actors_and_find_profiles(scenario, state);
  check_the_rest(scenario, state);
  return bytes;
}

}  // namespace fpssim
