// One peer's copy of the game: the confirmed state, and every player's inputs from there on.
#pragma once

#include <functional>

#include "host/net/tick_stream.hpp"
#include "host/world/world.hpp"

namespace fpssim::net {

// The caller's world, during one advance.
struct Stage {
  World& world;
  std::function<void()> after_tick;
};

// A guest's own inputs, which stand in for the host's word on them until that comes.
struct OwnInputs {
  int32_t player = spectator;
  const TickStream<SeatInput>* stream = nullptr;
};

class Timeline {
 public:
  Timeline(const Scenario& scenario, uint32_t tick, std::vector<std::byte> state);

  uint32_t confirmed() const { return confirmed_; }
  uint64_t confirmed_hash() const { return hash_; }
  const std::vector<std::byte>& confirmed_state() const { return state_; }
  // The farthest that it has played.
  uint32_t tick() const { return tick_; }
  // It has every player's input before this tick.
  uint32_t complete() const;

  std::span<TickStream<SeatInput>> seats() { return seats_; }
  std::span<const Event> events(bool confirmed) const {
    return confirmed ? confirmed_events_ : new_events_;
  }

  // An advance makes these calls, in this order.
  void rewind(World& world);
  // Plays the next tick to be confirmed, and confirms it unless its hash is not the expected one.
  bool confirm_next(const Stage& stage, std::optional<uint64_t> expected = std::nullopt);
  void predict(const Stage& stage, uint32_t until, const OwnInputs& own = {});

  // In place of the next tick, which came out wrong.
  void confirm_as(std::vector<std::byte> state);

 private:
  void play(const Stage& stage, uint32_t tick, const OwnInputs& own);
  SeatInput input_at(uint32_t player, uint32_t tick, const OwnInputs& own) const;

  const Scenario& scenario_;
  uint32_t confirmed_;
  uint32_t tick_;
  std::vector<std::byte> state_;
  uint64_t hash_;
  std::vector<TickStream<SeatInput>> seats_;
  std::vector<Event> tick_events_;
  std::vector<Event> confirmed_events_;
  std::vector<Event> new_events_;
};

}  // namespace fpssim::net
