#pragma once

#include <cstring>

#include "runtime/schema/state_table.hpp"

namespace fpssim {

struct SectionLayout {
  size_t offset = 0;
  uint32_t rows = 0;
  uint32_t width = 1;  // rows for each actor, where one actor has several
};

// Where each section lies in a world's one flat block. The model fixes it.
struct StateLayout {
  std::array<SectionLayout, section_count> sections;
  size_t bytes = 0;

  template <class Row>
  const SectionLayout& of() const {
    return sections[section_of<Row>()];
  }

  template <class Row>
  void reserve(uint32_t count, uint32_t width = 1) {
    sections[section_of<Row>()] = {0, count * width, width};
  }

  // Places the sections one after another, and rounds up so that no cache line holds two worlds.
  void pack() {
    bytes = 0;
    for (size_t i = 0; i < section_count; ++i) {
      // Some rows hold doubles.
      if (sections[i].rows != 0) bytes = (bytes + 7) / 8 * 8;
      sections[i].offset = bytes;
      bytes += sections[i].rows * state_table()[i].row_bytes;
    }
    bytes = (bytes + alignment - 1) / alignment * alignment;
  }

  static constexpr size_t alignment = 64;
};

// A view of one world's block. `Byte` is const for one that only reads.
template <class Byte>
class BasicState {
  template <class Row>
  using Rows = std::span<std::conditional_t<std::is_const_v<Byte>, const Row, Row>>;

 public:
  BasicState(const StateLayout& layout, Byte* data) : layout_(&layout), data_(data) {}
  template <class Other>
  BasicState(const BasicState<Other>& other) : BasicState(other.layout(), other.data()) {}

  const StateLayout& layout() const { return *layout_; }
  Byte* data() const { return data_; }
  void clear() const { std::memset(data_, 0, layout_->bytes); }
  void copy_from(const std::byte* other) const { std::memcpy(data_, other, layout_->bytes); }

  template <class Row>
  Rows<Row> rows() const {
    const SectionLayout& section = layout_->of<Row>();
    return {reinterpret_cast<typename Rows<Row>::pointer>(data_ + section.offset), section.rows};
  }

  template <class Row>
  Rows<Row> rows_of(uint32_t slot) const {
    const uint32_t width = layout_->of<Row>().width;
    return rows<Row>().subspan(slot * width, width);
  }

  auto& game() const { return *reinterpret_cast<typename Rows<Game>::pointer>(data_); }
  auto teams() const { return rows<Team>().first(game().team_count); }
  auto effects() const { return rows<Effect>().first(game().effect_count); }
  auto overrides() const { return rows<Override>().first(game().override_count); }
  auto projectiles() const { return rows<Projectile>().first(game().projectile_count); }

 private:
  const StateLayout* layout_;
  Byte* data_;
};

using State = BasicState<std::byte>;
using StateView = BasicState<const std::byte>;

inline bool is_zero(const std::byte* row, size_t bytes) {
  return row[0] == std::byte{} && std::memcmp(row, row + 1, bytes - 1) == 0;
}

// Removes rows from a list, keeping the order and zeroing what is freed. Returns the new length.
template <class Row, class Predicate>
uint32_t remove_rows(std::span<Row> rows, Predicate should_go) {
  uint32_t kept = 0;
  for (Row& row : rows) {
    if (!should_go(row)) rows[kept++] = row;
  }
  for (Row& row : rows.subspan(kept)) row = Row{};
  return kept;
}

// A section whose rows in use come first, with their number.
template <class Row>
struct RowList {
  std::span<Row> room;
  uint32_t& count;

  std::span<Row> rows() const { return room.first(count); }
  size_t spare() const { return room.size() - count; }
  // There must be a spare row.
  Row& push(const Row& row) const { return room[count++] = row; }
  template <class Predicate>
  void remove_if(Predicate should_go) const {
    count = remove_rows(rows(), should_go);
  }
};

}  // namespace fpssim
