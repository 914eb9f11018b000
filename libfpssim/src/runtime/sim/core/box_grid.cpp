#include "runtime/sim/core/box_grid.hpp"

#include <algorithm>

namespace fpssim {
namespace {

// In metres: 2, 8, 32 and so on.
constexpr float column_width(uint32_t size) { return static_cast<float>(2U << 2 * size); }

int32_t column_of(float metres, uint32_t size) {
  // The offset makes truncation round down.
  return static_cast<int32_t>(clamp(metres / column_width(size), -3e4F, 3e4F) + 32768);
}

}  // namespace

BoxGrid::BoxGrid(size_t most, Arena& arena) {
  if (most <= few) return;
  heads_ = arena.raw_array<uint32_t>(std::bit_ceil(4 * most));
  entries_ = arena.raw_array<Entry>(most);
}

// Neighbours in a row share a cache line.
uint32_t BoxGrid::bucket_of(uint32_t size, int32_t x, int32_t y) const {
  const uint32_t row = (static_cast<uint32_t>(y) * sizes + size) * 0x9e37'79b1U >> 16U;
  return (row + static_cast<uint32_t>(x)) & static_cast<uint32_t>(heads_.size() - 1);
}

void BoxGrid::empty() {
  std::ranges::fill(heads_, none);
  widest_ = {};
  used_sizes_ = 0;
}

void BoxGrid::add(uint32_t index, const Bounds& box) {
  const float width = max(extent(box).x, extent(box).y);
  uint32_t size = 0;
  while (size + 1 < sizes && column_width(size) < width) ++size;
  // A little more, for the rounding of the width.
  widest_[size] = max(widest_[size], 1.01F * width + 0.01F);
  used_sizes_ |= 1U << size;
  const uint32_t bucket = bucket_of(size, column_of(box.low.x, size), column_of(box.low.y, size));
  entries_[index] = {box, bucket, std::exchange(heads_[bucket], index)};
}

void BoxGrid::move(uint32_t index, const Bounds& box) {
  uint32_t* link = &heads_[entries_[index].bucket];
  while (*link != index) link = &entries_[*link].next;
  *link = entries_[index].next;
  add(index, box);
}

void BoxGrid::collect(const Bounds& box, IndexSet& found) const {
  const Vec3 columns = extent(box) / column_width(std::countr_zero(used_sizes_)) + splat(2);
  // With so many, looking at every object is quicker.
  if (columns.x * columns.y > static_cast<float>(4 * found.end())) return;
  found.clear();
  for (uint32_t left = used_sizes_; left != 0; left &= left - 1) {
    const uint32_t size = std::countr_zero(left);
    const int32_t first_x = column_of(box.low.x - widest_[size], size);
    const int32_t last_x = column_of(box.high.x, size);
    const int32_t last_y = column_of(box.high.y, size);
    for (int32_t y = column_of(box.low.y - widest_[size], size); y <= last_y; ++y) {
      for (int32_t x = first_x; x <= last_x; ++x) {
        for (uint32_t each = heads_[bucket_of(size, x, y)]; each != none;
             each = entries_[each].next) {
          if (overlaps(entries_[each].box, box)) found.add(each);
        }
      }
    }
  }
}

}  // namespace fpssim
