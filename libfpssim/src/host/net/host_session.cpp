// The peer whose word on every input is final. It never waits for long: a player who is late, or
// has gone, is played by the actor's own script or brain.
#include <map>

#include "host/net/session.hpp"
#include "host/record/state/state_codec.hpp"
#include "host/record/state/state_hash.hpp"

namespace fpssim::net {
namespace {

constexpr size_t most_guests = 256;
constexpr int close_copies = 3;

// A state on its way to a guest.
class OutgoingState {
 public:
  OutgoingState(const StateView& state, uint32_t transfer, uint32_t tick)
      : bytes_(encode_state(state).encode()),
        whole_{hash_state(state), transfer, tick, bytes_.size()} {}

  // A few parts on each advance. It goes back to the first that is missing once there has been time
  // to hear of the rest.
  void add_parts(Packet& packet, uint32_t acknowledged, double round_trip) {
    constexpr uint32_t parts_at_once = 4;
    constexpr uint32_t parts_in_flight = 128;
    const uint32_t count = whole_.part_count();
    acknowledged = std::min(acknowledged, count);
    const uint32_t end = std::min(acknowledged + parts_in_flight, count);
    next_ = std::max(next_, acknowledged);
    if (next_ >= end && ++idle_ > round_trip + 4) next_ = acknowledged;
    for (; next_ < end && packet.parts.size() < parts_at_once; ++next_, idle_ = 0) {
      packet.parts.push_back(
          {whole_, next_, bytes_.substr(size_t{next_} * StatePart::size, StatePart::size)});
    }
  }

 private:
  std::string bytes_;
  StatePart::Whole whole_;
  uint32_t next_ = 0;
  uint32_t idle_ = 0;  // advances since it last sent one
};

struct Guest {
  uint32_t serial;
  int32_t player;
  Connection connection;
  uint32_t confirmed;
  uint32_t received;
  std::vector<uint32_t> sent;  // for each seat, and then for the hashes
  uint32_t transfer = 1;
  uint32_t parts = 0;
  std::optional<OutgoingState> state;
  bool is_awaited = false;  // its inputs have been coming in time
  bool has_played = false;
  uint32_t late_ticks = 0;

  bool has_joined() const { return transfer > 1 || !state; }
};

class HostSession final : public Session {
 public:
  HostSession(const World& world, const fps_session_options& options)
      : Session(world.scenario(), options),
        game_(timeline_.emplace(
            *scenario_, 0,
            std::vector(world.state().data(), world.state().data() + scenario_->layout.bytes))) {
    status_ = FPS_SESSION_WAITING;
    if (player_ == any_player) player_ = 0;
    if (player_ != spectator) game_.seats()[player_].fill_until(options_.input_delay, {{}, 1});
    states_.put(0, game_.confirmed_state());
  }

  void drop(uint32_t peer) override {
    const auto found = guests_.find(peer);
    if (found == guests_.end()) return;
    send_close(peer, found->second.serial, CloseReason::dropped, close_copies);
    guests_.erase(found);
  }

  void close() override {
    for (const auto& [peer, guest] : std::exchange(guests_, {}))
      send_close(peer, guest.serial, CloseReason::host_left, close_copies);
    end(CloseReason::left);
  }

  std::vector<fps_peer> peers() const override {
    std::vector<fps_peer> all;
    for (const auto& [peer, guest] : guests_) {
      fps_peer& view = all.emplace_back(view_peer(peer, guest.player, guest.connection));
      if (!guest.has_joined()) view.status = FPS_SESSION_JOINING;
      view.late_ticks = guest.late_ticks;
      view.desyncs = guest.transfer - 1;
    }
    return all;
  }

 private:
  // Ticks that it waits for an input.
  uint32_t patience() const { return options_.max_prediction / 2; }

  Guest* guest_playing(int32_t player) {
    for (auto& [peer, guest] : guests_) {
      if (guest.player == player) return &guest;
    }
    return nullptr;
  }

  void play(const Stage& stage) override {
    std::erase_if(guests_, [&](const auto& entry) {
      const Guest& guest = entry.second;
      return std::max(guest.connection.silence(clock_), game_.confirmed() - guest.confirmed) >
             options_.timeout + patience();
    });
    if (status_ == FPS_SESSION_WAITING) begin_if_ready();
    if (status_ == FPS_SESSION_PLAYING) play_next_tick(stage);
    uint32_t needed = game_.confirmed();
    for (auto& [peer, guest] : guests_) {
      send(peer, packet_for(guest));
      needed = std::min(needed, guest.confirmed);
    }
    for (TickStream<SeatInput>& seat : game_.seats()) seat.forget_before(needed);
    hashes_.forget_before(needed);
    states_.forget_before(needed);
  }

  void begin_if_ready() {
    const auto plays = [](const auto& entry) {
      return entry.second.player != spectator && entry.second.has_joined();
    };
    if (std::ranges::count_if(guests_, plays) + (player_ != spectator ? 1 : 0) <
        int64_t{options_.min_players})
      return;
    status_ = FPS_SESSION_PLAYING;
    for (auto& entry : guests_) entry.second.is_awaited = plays(entry);
  }

  void play_next_tick(const Stage& stage) {
    const uint32_t tick = game_.tick() + 1;
    for (int32_t player = 0; player < scenario_->capacity.players; ++player) {
      TickStream<SeatInput>& seat = game_.seats()[player];
      if (player == player_) add_own_inputs(seat, tick);
      if (seat.end() >= tick) continue;
      Guest* guest = guest_playing(player);
      if (guest != nullptr && guest->is_awaited && tick - seat.end() <= patience()) continue;
      if (guest != nullptr) guest->is_awaited = false;
      if (guest != nullptr && guest->has_played) guest->late_ticks += tick - seat.end();
      seat.fill_until(tick, {});
    }
    while (game_.confirmed() < std::min(game_.complete(), tick)) {
      game_.confirm_next(stage);
      hashes_.put(hashes_.end(), game_.confirmed_hash());
      states_.put(states_.end(), game_.confirmed_state());
    }
    game_.predict(stage, tick);
  }

  Packet packet_for(Guest& guest) {
    Packet packet{header(PacketKind::play, guest.serial)};
    packet.header.echo = guest.connection.echo(clock_);
    packet.header.player = guest.player;
    packet.header.is_ready = status_ == FPS_SESSION_PLAYING ? 1 : 0;
    if (guest.state) guest.state->add_parts(packet, guest.parts, guest.connection.round_trip());
    if (!guest.has_joined()) return packet;
    const std::span<TickStream<SeatInput>> seats = game_.seats();
    for (uint32_t player = 0; player < seats.size(); ++player)
      seats[player].add_unsent(packet.inputs, player, guest.received, guest.sent[player], clock_);
    hashes_.add_unsent(packet.hashes, 0, guest.received, guest.sent.back(), clock_);
    return packet;
  }

  void take(uint32_t peer, const Packet& packet) override {
    const PacketHeader& said = packet.header;
    const auto found = guests_.find(peer);
    const bool is_known = found != guests_.end() && found->second.serial == said.serial;
    if (said.kind == PacketKind::close) {
      if (is_known) guests_.erase(found);
    } else if (is_closed()) {
      send_close(peer, said.serial, CloseReason::host_left);
    } else if (said.kind == PacketKind::join) {
      if (found == guests_.end()) admit(peer, said);
    } else if (is_known) {
      check(found->second, packet);
      if (found->second.connection.hear(said, clock_)) take_progress(found->second, said);
      if (!packet.inputs.empty()) take_inputs(found->second, packet);
    } else {
      send_close(peer, said.serial, CloseReason::dropped);
    }
  }

  std::optional<int32_t> free_player(int32_t wanted) {
    if (wanted == spectator) return spectator;
    for (int32_t player = 0; player < scenario_->capacity.players; ++player) {
      const bool is_free = player != player_ && guest_playing(player) == nullptr;
      if (is_free && (wanted == player || wanted == any_player)) return player;
    }
    return std::nullopt;
  }

  void admit(uint32_t peer, const PacketHeader& said) {
    if (said.scenario != header(PacketKind::play, 0).scenario)
      return send_close(peer, 0, CloseReason::other_scenario);
    if (guests_.size() == most_guests) return send_close(peer, 0, CloseReason::full);
    const std::optional<int32_t> player = free_player(said.player);
    if (!player) return send_close(peer, 0, CloseReason::no_player);
    const uint32_t tick = game_.confirmed();
    Guest guest{++last_serial_, *player, Connection(clock_), tick, tick};
    guest.sent.resize(game_.seats().size() + 1);
    send_state(guest, tick);
    guests_.emplace(peer, std::move(guest));
  }

  void send_state(Guest& guest, uint32_t tick) {
    guest.state.emplace(StateView(scenario_->layout, states_.find(tick)->data()), guest.transfer,
                        tick);
    guest.parts = 0;
  }

  void check(const Guest& guest, const Packet& packet) const {
    const PacketHeader& said = packet.header;
    if (said.confirmed > said.received || said.received > game_.confirmed())
      throw Error("it acknowledges ticks that were never sent");
    if (said.transfer > guest.transfer &&
        (said.transfer != guest.transfer + 1 || states_.find(said.confirmed + 1) == nullptr))
      throw Error("it asks for a state that it cannot need");
    if (!packet.hashes.empty() || !packet.parts.empty()) throw Error("only a host sends that");
    const uint32_t latest = game_.tick() + most_prediction + most_input_delay;
    for (const Run<SeatInput>& run : packet.inputs) {
      if (static_cast<int32_t>(run.player) != guest.player)
        throw Error("it has inputs for another's player");
      if (run.first_tick > latest || said.first_input > run.first_tick)
        throw Error("it has inputs for a tick too far ahead");
    }
  }

  void take_progress(Guest& guest, const PacketHeader& said) {
    guest.confirmed = std::max(guest.confirmed, said.confirmed);
    guest.received = std::max(guest.received, said.received);
    if (said.transfer > guest.transfer) {
      ++guest.transfer;
      send_state(guest, said.confirmed + 1);
    } else if (said.transfer == guest.transfer) {
      guest.parts = said.parts;
      if (said.is_ready != 0) guest.state.reset();
    }
  }

  void take_inputs(Guest& guest, const Packet& packet) {
    const Run<SeatInput>& newest = packet.inputs.back();
    if (newest.first_tick + newest.items.size() + patience() <= game_.tick()) return;
    guest.is_awaited = guest.has_played = true;
    TickStream<SeatInput>& seat = game_.seats()[guest.player];
    seat.fill_until(packet.header.first_input, {});
    for (const Run<SeatInput>& run : packet.inputs) seat.put(run);
  }

  Timeline& game_;
  std::map<uint32_t, Guest> guests_;  // by the caller's number
  uint32_t last_serial_ = 0;
  // For as long as some guest has yet to confirm them. State t is the one at tick t.
  TickStream<uint64_t> hashes_;
  TickStream<std::vector<std::byte>> states_;
};

}  // namespace

std::unique_ptr<Session> make_host_session(const World& world, const fps_session_options& options) {
  return std::make_unique<HostSession>(world, options);
}

}  // namespace fpssim::net
