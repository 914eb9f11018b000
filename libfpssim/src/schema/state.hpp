#pragma once

#include "schema/state_table.hpp"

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
    return sections[static_cast<size_t>(Row::section)];
  }

  template <class Row>
  void reserve(uint32_t count, uint32_t width = 1) {
    sections[static_cast<size_t>(Row::section)] = {0, count * width, width};
  }

  // Places the sections one after another, and rounds up so that no cache line holds two worlds.
  void pack() {
    bytes = 0;
    for (size_t i = 0; i < section_count; ++i) {
      sections[i].offset = bytes;
      bytes += sections[i].rows * state_table()[i].row_bytes;
    }
    bytes = (bytes + alignment - 1) / alignment * alignment;
  }

  static constexpr size_t alignment = 64;
};

// A view of one world's block.
class State {
 public:
  State(const StateLayout& layout, std::byte* data) : layout_(&layout), data_(data) {}

  const StateLayout& layout() const { return *layout_; }
  std::byte* data() const { return data_; }
  void clear() const { std::memset(data_, 0, layout_->bytes); }
  void copy_from(const std::byte* other) const { std::memcpy(data_, other, layout_->bytes); }

  template <class Row>
  std::span<Row> rows() const {
    const SectionLayout& section = layout_->of<Row>();
    return {reinterpret_cast<Row*>(data_ + section.offset), section.rows};
  }

  template <class Row>
  std::span<Row> rows_of(uint32_t slot) const {
    const uint32_t width = layout_->of<Row>().width;
    return rows<Row>().subspan(slot * width, width);
  }

  Game& game() const { return *reinterpret_cast<Game*>(data_); }
  std::span<Team> teams() const { return rows<Team>().first(game().team_count); }
  std::span<Effect> effects() const { return rows<Effect>().first(game().effect_count); }
  std::span<Override> overrides() const { return rows<Override>().first(game().override_count); }
  std::span<Projectile> projectiles() const {
    return rows<Projectile>().first(game().projectile_count);
  }

 private:
  const StateLayout* layout_;
  std::byte* data_;
};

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

}  // namespace fpssim
