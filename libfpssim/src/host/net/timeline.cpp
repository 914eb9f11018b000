#include "host/net/timeline.hpp"

#include "host/record/state/state_hash.hpp"

namespace fpssim::net {
namespace {

// A player goes on holding what it held, but a flick of the mouse does not go on.
SeatInput guessed_from(SeatInput last) {
  last.input.turn_left = last.input.look_up = 0;
  last.input.fresh = 0;
  return last;
}

}  // namespace

Timeline::Timeline(const Scenario& scenario, uint32_t tick, std::vector<std::byte> state)
    : scenario_(scenario),
      confirmed_(tick),
      tick_(tick),
      state_(std::move(state)),
      hash_(hash_state({scenario.layout, state_.data()})),
      seats_(scenario.capacity.players, TickStream<SeatInput>(tick)) {}

uint32_t Timeline::complete() const {
  uint32_t least = UINT32_MAX;
  for (const TickStream<SeatInput>& seat : seats_) least = std::min(least, seat.end());
  return least;
}

SeatInput Timeline::input_at(uint32_t player, uint32_t tick, const OwnInputs& own) const {
  const SeatInput* known = seats_[player].find(tick);
  if (known == nullptr && own.stream != nullptr && static_cast<int32_t>(player) == own.player)
    known = own.stream->find(tick);
  return known != nullptr ? *known : guessed_from(seats_[player].latest());
}

void Timeline::play(const Stage& stage, uint32_t tick, const OwnInputs& own) {
  World& world = stage.world;
  const Sim sim = world.sim();
  tick_events_.clear();
  if (is_playing(sim.game())) {
    world.clear_inputs();
    for (uint32_t player = 0; player < seats_.size(); ++player) {
      const SeatInput seat = input_at(player, tick, own);
      if (seat.given != 0) world.drive_player(sim, player, seat.input);
    }
    world.step_without_report();
    tick_events_.assign(world.events().begin(), world.events().end());
    stage.after_tick();
  }
  if (tick < tick_) return;
  tick_ = tick + 1;
  new_events_.insert(new_events_.end(), tick_events_.begin(), tick_events_.end());
}

void Timeline::rewind(World& world) {
  confirmed_events_.clear();
  new_events_.clear();
  world.restore_without_report(state_.data());
}

bool Timeline::confirm_next(const Stage& stage, std::optional<uint64_t> expected) {
  play(stage, confirmed_, {});
  const State state = stage.world.state();
  const uint64_t hash = hash_state(state);
  if (hash != expected.value_or(hash)) return false;
  std::copy_n(state.data(), state_.size(), state_.data());
  hash_ = hash;
  ++confirmed_;
  confirmed_events_.insert(confirmed_events_.end(), tick_events_.begin(), tick_events_.end());
  return true;
}

void Timeline::predict(const Stage& stage, uint32_t until, const OwnInputs& own) {
  for (uint32_t tick = confirmed_; tick < until; ++tick) play(stage, tick, own);
}

void Timeline::confirm_as(std::vector<std::byte> state) {
  state_ = std::move(state);
  hash_ = hash_state({scenario_.layout, state_.data()});
  ++confirmed_;
}

}  // namespace fpssim::net
