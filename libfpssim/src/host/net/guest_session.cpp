// A peer that takes the game from a host, checks each tick against the host's hash, and keeps to
// the host's time.
#include <cmath>
#include <map>

#include "host/net/session.hpp"
#include "host/record/state/state_codec.hpp"

namespace fpssim::net {
namespace {

// So that catching up is spread over frames.
constexpr uint32_t most_confirmed_at_once = 120;

// Where the host is, as its tick less this peer's clock.
class HostTime {
 public:
  // A packet can be slow but never early, so one that is well ahead is believed at once.
  void hear(double sample) {
    constexpr double jitter = 4;
    const double before = offset_.value_or(sample);
    offset_ = std::max(before + (sample - before) / 16, sample - jitter);
  }

  // The tick to play up to. It skips or doubles one only when it is well out of step.
  uint32_t next_tick(uint32_t tick, uint32_t clock) const {
    const double behind = offset_.value_or(0) + clock - tick;
    if (behind > 8) return tick + static_cast<uint32_t>(std::min<double>(behind, most_prediction));
    return tick + (behind > 2.5 ? 2 : behind > -0.5 ? 1 : 0);
  }

 private:
  std::optional<double> offset_;
};

class IncomingState {
 public:
  void add(const StatePart& part) {
    if (parts_.empty()) whole_ = part.whole;
    if (part.whole != whole_) return;
    parts_.emplace(part.index, part.bytes);
    while (parts_.contains(in_a_row_)) ++in_a_row_;
  }
  const StatePart::Whole& whole() const { return whole_; }
  uint32_t in_a_row() const { return in_a_row_; }
  bool is_complete() const { return in_a_row_ > 0 && in_a_row_ == whole_.part_count(); }

  // Nothing if it is not a sound state with the hash that the host gave.
  std::optional<std::vector<std::byte>> decode(const Scenario& scenario) const {
    std::string bytes;
    for (const auto& [index, part] : parts_) bytes += part;
    try {
      std::vector<std::byte> state = decode_state(Record::decode(bytes), scenario);
      if (hash_state({scenario.layout, state.data()}) == whole_.hash) return state;
      return std::nullopt;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

 private:
  StatePart::Whole whole_{};
  std::map<uint32_t, std::string> parts_;
  uint32_t in_a_row_ = 0;
};

class GuestSession final : public Session {
 public:
  using Session::Session;

  void drop(uint32_t /*peer*/) override { close(); }
  void close() override { leave(CloseReason::left); }

  std::vector<fps_peer> peers() const override {
    if (serial_ == 0 || is_closed()) return {};
    fps_peer host = view_peer(0, spectator, connection_);
    host.desyncs = desyncs_;
    return {host};
  }

 private:
  void leave(CloseReason reason) {
    if (is_closed()) return;
    send_close(0, serial_, reason, 3);
    end(reason);
  }

  uint32_t received(const Timeline& game) const { return std::min(game.complete(), hashes_.end()); }

  void play(const Stage& stage) override {
    if (connection_.silence(clock_) > options_.timeout) return leave(CloseReason::silent_host);
    if (incoming_ && incoming_->is_complete() && !take_state(*incoming_, stage.world))
      return leave(CloseReason::bad_state);
    Packet packet{header(serial_ == 0 ? PacketKind::join : PacketKind::play, serial_)};
    if (timeline_) {
      status_ = has_begun_ ? FPS_SESSION_PLAYING : FPS_SESSION_WAITING;
      if (has_begun_ && player_ == spectator) watch(*timeline_, stage);
      if (has_begun_ && player_ != spectator) take_part(*timeline_, stage, packet);
      packet.header.confirmed = timeline_->confirmed();
      packet.header.received = received(*timeline_);
    }
    packet.header.echo = connection_.echo(clock_);
    packet.header.player = player_;
    packet.header.transfer = transfer_;
    packet.header.parts = incoming_ ? incoming_->in_a_row() : 0;
    packet.header.is_ready = incoming_ ? 0 : 1;
    send(0, packet);
  }

  // Each wait leaves it a tick further behind, which makes the next less likely.
  void watch(Timeline& game, const Stage& stage) {
    const uint32_t waiting = received(game) - game.confirmed();
    const uint32_t surplus = waiting - std::min(waiting, options_.max_prediction / 2);
    confirm(game, stage, 1 + surplus);
  }

  void take_part(Timeline& game, const Stage& stage, Packet& packet) {
    const uint32_t wanted = host_time_.next_tick(game.tick(), clock_);
    confirm(game, stage, most_confirmed_at_once);
    const uint32_t tick =
        std::max(std::min(wanted, game.confirmed() + options_.max_prediction), game.tick());
    // It has nothing to say about the ticks that passed while it was joining.
    if (!own_ && tick >= wanted && tick > 0) own_.emplace(tick - 1 + options_.input_delay);
    if (!own_) return game.predict(stage, tick);
    add_own_inputs(*own_, tick);
    const uint32_t acknowledged = game.seats()[player_].end();
    own_->forget_before(acknowledged);
    packet.header.first_input = own_->first();
    own_->add_unsent(packet.inputs, player_, acknowledged, sent_, clock_);
    game.predict(stage, tick, {player_, &*own_});
  }

  void confirm(Timeline& game, const Stage& stage, uint32_t most) {
    const uint32_t until =
        std::min(received(game), game.confirmed() + std::min(most, most_confirmed_at_once));
    while (!incoming_ && game.confirmed() < until) {
      if (game.confirm_next(stage, *hashes_.find(game.confirmed()))) continue;
      const std::byte* wrong = stage.world.state().data();
      wrong_state_.assign(wrong, wrong + scenario_->layout.bytes);
      stage.world.restore_without_report(game.confirmed_state().data());
      incoming_.emplace();
      ++transfer_;
    }
    for (TickStream<SeatInput>& seat : game.seats()) seat.forget_before(game.confirmed());
    hashes_.forget_before(game.confirmed());
  }

  bool take_state(const IncomingState& incoming, World& world) {
    const uint32_t tick = incoming.whole().tick;
    std::optional<std::vector<std::byte>> state = incoming.decode(*scenario_);
    if (!state || tick > INT32_MAX || (timeline_ && tick != timeline_->confirmed() + 1))
      return false;
    if (timeline_) {
      report_desync(tick, *state);
      timeline_->confirm_as(std::move(*state));
    } else {
      timeline_.emplace(*scenario_, tick, std::move(*state));
      hashes_ = TickStream<uint64_t>(tick);
    }
    timeline_->rewind(world);
    incoming_.reset();
    return true;
  }

  void report_desync(uint32_t tick, std::vector<std::byte>& right_state) {
    Workspace right(*scenario_);
    Workspace wrong(*scenario_);
    const std::optional<Difference> found =
        first_difference(right.load(right_state.data()), wrong.load(wrong_state_.data()));
    last_desync_ =
        mismatch(tick, found.value_or(Difference{"the hashes differ, but no field does"}));
    ++desyncs_;
  }

  void take(uint32_t /*peer*/, const Packet& packet) override {
    const PacketHeader& said = packet.header;
    if (said.kind == PacketKind::join) throw Error("only a host can be joined");
    if (is_closed()) return;
    if (said.kind == PacketKind::close && said.serial == serial_) return end(said.reason);
    // Any other is of an earlier visit.
    const bool admits = serial_ == 0 && said.serial != 0 && !packet.parts.empty() &&
                        packet.parts[0].whole.transfer == 1;
    if (said.kind == PacketKind::close || !(admits || (serial_ != 0 && said.serial == serial_)))
      return;
    check(packet);
    serial_ = said.serial;
    player_ = said.player;
    connection_.hear(said, clock_);
    if (said.is_ready != 0) {
      has_begun_ = true;
      host_time_.hear(said.tick + connection_.round_trip() / 2 - clock_);
    }
    for (const StatePart& part : packet.parts) {
      if (incoming_ && part.whole.transfer == transfer_) incoming_->add(part);
    }
    if (!timeline_) return;
    const uint32_t latest = timeline_->confirmed() + longest_timeout;
    for (const Run<SeatInput>& run : packet.inputs) {
      if (run.first_tick < latest) timeline_->seats()[run.player].put(run);
    }
    for (const Run<uint64_t>& run : packet.hashes) {
      if (run.first_tick < latest) hashes_.put(run);
    }
  }

  void check(const Packet& packet) const {
    const int32_t player = packet.header.player;
    const bool is_wanted = player_ == any_player
                               ? player >= 0 && player < scenario_->capacity.players
                               : player == player_;
    if (!is_wanted) throw Error("it gives this guest another player than it asked for");
    // The names of the columns take the rest.
    const size_t most_bytes = scenario_->layout.bytes + 65'536;
    for (const StatePart& part : packet.parts) {
      if (part.whole.bytes > most_bytes) throw Error("its state is too large for the scenario");
    }
    if (!timeline_) return;
    const uint32_t latest = received(*timeline_) + 2 * send_window;
    const auto is_too_late = [&](const auto& run) { return run.first_tick > latest; };
    if (std::ranges::any_of(packet.inputs, is_too_late) ||
        std::ranges::any_of(packet.hashes, is_too_late))
      throw Error("it has a tick too far ahead");
  }

  uint32_t serial_ = 0;
  Connection connection_{0};
  bool has_begun_ = false;
  HostTime host_time_;
  TickStream<uint64_t> hashes_;
  std::optional<TickStream<SeatInput>> own_;
  uint32_t sent_ = 0;
  uint32_t transfer_ = 1;
  std::optional<IncomingState> incoming_{std::in_place};  // while it waits for one
  std::vector<std::byte> wrong_state_;                    // that the tick in question gave here
};

}  // namespace

std::unique_ptr<Session> make_guest_session(ScenarioPtr scenario,
                                            const fps_session_options& options) {
  return std::make_unique<GuestSession>(std::move(scenario), options);
}

}  // namespace fpssim::net
