#include <gtest/gtest.h>

#include <set>

#include "host/record/state/state_hash.hpp"
#include "runtime/schema/actor_params.hpp"
#include "runtime/schema/messages.hpp"

namespace fpssim {
namespace {

void expect_every_byte_once(const RowTable& table) {
  std::vector<int> uses(table.row_bytes);
  std::set<std::string_view> names;
  for (const Field& field : table.fields) {
    EXPECT_TRUE(names.insert(field.name).second) << table.name << "." << field.name;
    for (size_t i = 0; i < field.bytes(); ++i) ++uses.at(field.offset + i);
  }
  EXPECT_EQ(uses, std::vector<int>(table.row_bytes, 1)) << table.name;
}

TEST(StateTable, DescribesEveryByteOfEveryRow) {
  for (const SectionTable& table : state_table()) expect_every_byte_once(table);
  for (const RowTable* table : {&input_table, &event_table, &pose_table})
    expect_every_byte_once(*table);
}

StateLayout layout_with(uint32_t rows) {
  StateLayout layout;
  for (SectionLayout& section : layout.sections) section.rows = rows;
  layout.pack();
  return layout;
}

uint64_t hash_with_byte_set(const StateLayout& layout, size_t section, size_t offset) {
  std::vector<std::byte> block(layout.bytes);
  block.at(layout.sections.at(section).offset + offset) = std::byte{1};
  return hash_state(State(layout, block.data()));
}

TEST(StateHash, TellsEveryHashedByteApartAndIgnoresSpareRows) {
  const StateLayout tight = layout_with(1);
  const StateLayout roomy = layout_with(5);
  std::vector<std::byte> zeros(tight.bytes);
  const uint64_t empty = hash_state(State(tight, zeros.data()));
  std::set<uint64_t> seen{empty};
  for (size_t section = 0; section < section_count; ++section) {
    const SectionTable& table = state_table()[section];
    for (const Field& field : table.fields) {
      for (size_t i = field.offset; i < field.offset + field.bytes(); ++i) {
        const uint64_t hash = hash_with_byte_set(tight, section, i);
        EXPECT_EQ(hash, hash_with_byte_set(roomy, section, i));
        const bool counts = table.hashed && !field.derived;
        EXPECT_TRUE(counts ? seen.insert(hash).second : hash == empty)
            << table.name << "." << field.name;
      }
    }
  }
}

TEST(Parameters, SettingsHaveDistinctKeysAndValidDefaults) {
  std::set<uint32_t> keys;
  for (const Setting& setting : settings()) {
    EXPECT_TRUE(keys.insert(setting.key).second) << setting.param->name;
    std::array<std::byte, sizeof(ActorParams) + sizeof(WeaponParams)> group{};
    store_defaults(*setting.table, group.data(), 60);
    EXPECT_TRUE(holds_valid_value(*setting.param, group.data(), 60)) << setting.param->name;
  }
}

TEST(Parameters, DurationsRoundToTheNearestTickWithHalvesUp) {
  EXPECT_EQ(to_ticks(0, 60), 0);
  EXPECT_EQ(to_ticks(1e-9, 60), 1);
  EXPECT_EQ(to_ticks(0.024, 60), 1);
  EXPECT_EQ(to_ticks(0.025, 60), 2);
  EXPECT_EQ(to_ticks(1.005, 100), 101);
  EXPECT_EQ(to_ticks(max_duration, 1000), 1'000'000'000);
}

}  // namespace
}  // namespace fpssim
