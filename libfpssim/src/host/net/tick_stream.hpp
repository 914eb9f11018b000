#pragma once

#include <algorithm>
#include <deque>
#include <optional>

#include "host/net/packet.hpp"

namespace fpssim::net {

// Ticks of one stream that are sent beyond those that the receiver has acknowledged.
inline constexpr uint32_t send_window = 256;

// An item for each tick, which may arrive in any order and more than once.
template <class Item>
class TickStream {
 public:
  explicit TickStream(uint32_t first_tick = 0) : first_(first_tick), end_(first_tick) {}

  uint32_t first() const { return first_; }
  // It has had every item before this tick.
  uint32_t end() const { return end_; }
  // The last of those.
  const Item& latest() const { return latest_; }

  const Item* find(uint32_t tick) const {
    const uint32_t index = tick - first_;
    if (index >= items_.size()) return nullptr;
    const std::optional<Item>& item = items_[index];
    return item ? &*item : nullptr;
  }

  // The first to come for a tick stands.
  void put(uint32_t tick, const Item& item) {
    if (tick < end_ || find(tick) != nullptr) return;
    items_.resize(std::max<size_t>(items_.size(), tick - first_ + 1));
    items_[tick - first_] = item;
    for (; find(end_) != nullptr; ++end_) latest_ = *find(end_);
  }
  void put(const Run<Item>& run) {
    for (uint32_t i = 0; i < run.items.size(); ++i) put(run.first_tick + i, run.items[i]);
  }
  void fill_until(uint32_t tick, const Item& item) {
    while (end_ < tick) put(end_, item);
  }

  void forget_before(uint32_t tick) {
    for (; first_ < std::min(tick, end_); ++first_) items_.pop_front();
  }

  // Adds what is to go to one receiver on this advance: what is new since `sent`, with the few
  // before that against loss, and now and then all that it has not acknowledged.
  void add_unsent(std::vector<Run<Item>>& runs, uint32_t player, uint32_t acknowledged,
                  uint32_t& sent, uint32_t clock) const {
    constexpr uint32_t repeated = 4;
    constexpr uint32_t full_every = 8;
    const uint32_t start = std::max(acknowledged, first_);
    const uint32_t from =
        clock % full_every == 0 ? start : std::max(start + repeated, sent) - repeated;
    sent = std::min(end_, start + send_window);
    for (uint32_t tick = from; tick < sent; ++tick) {
      if ((tick - from) % Run<Item>::longest == 0) runs.push_back({player, tick});
      runs.back().items.push_back(*find(tick));
    }
  }

 private:
  uint32_t first_;
  uint32_t end_;
  std::deque<std::optional<Item>> items_;
  Item latest_{};
};

}  // namespace fpssim::net
