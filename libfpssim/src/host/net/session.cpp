#include "host/net/session.hpp"

#include "host/world/input_checks.hpp"

namespace fpssim::net {
namespace {

constexpr uint32_t most_session_players = 64;
// If nobody takes the packets, the oldest are lost as they would be on a network.
constexpr size_t most_waiting_packets = 8192;

void check_option(const char* name, uint32_t value, uint32_t most) {
  if (value <= most) return;
  throw Error(std::string(name) + " is " + std::to_string(value) + "; expected at most " +
              std::to_string(most));
}

fps_session_options checked_options(const Model& model, fps_session_options options) {
  const auto players = static_cast<uint32_t>(model.capacity.players);
  if (players == 0) throw Error("the scenario has no player");
  check_option("the number of players", players, most_session_players);
  if (options.use_player != 0 && options.spectator != 0) throw Error("a spectator has no player");
  if (options.use_player != 0) check_option("player", options.player, players - 1);
  check_option("input_delay", options.input_delay, most_input_delay);
  check_option("max_prediction", options.max_prediction, most_prediction);
  check_option("timeout", options.timeout, longest_timeout);
  check_option("min_players", options.min_players, players);
  const auto second = static_cast<uint32_t>(model.tick_rate);
  if (options.max_prediction == 0) options.max_prediction = std::min(second, most_prediction);
  if (options.timeout == 0) options.timeout = std::min(10 * second, longest_timeout);
  return options;
}

}  // namespace

bool Connection::hear(const PacketHeader& header, uint32_t clock) {
  offset_ = header.clock - clock;
  // After this peer has stalled, the echo is ahead of its clock.
  if (header.echo != 0 && header.echo <= clock) {
    const double sample = clock - header.echo;
    const double before = round_trip_.value_or(sample);
    round_trip_ = before + (sample - before) / 16;
  }
  if (header.clock < its_clock_) return false;
  if (header.clock > its_clock_) heard_at_ = clock;
  its_clock_ = header.clock;
  return true;
}

Session::Session(ScenarioPtr scenario, const fps_session_options& options)
    : scenario_(std::move(scenario)),
      options_(checked_options(*scenario_, options)),
      player_(options.spectator != 0    ? spectator
              : options.use_player != 0 ? static_cast<int32_t>(options.player)
                                        : any_player) {}

void Session::check_scenario(const World& world) const {
  if (world.scenario()->layout_key != scenario_->layout_key)
    throw Error("the world is not of the session's scenario");
}

void Session::advance(const Stage& stage, const Input& input) {
  check_scenario(stage.world);
  check_input(*scenario_, input);
  // What is pressed before the game begins is not kept for it.
  if (status_ != FPS_SESSION_PLAYING) pending_ = {};
  pending_.add_frame(input);
  ++clock_;
  if (timeline_) timeline_->rewind(stage.world);
  if (!is_closed()) play(stage);
}

void Session::add_own_inputs(TickStream<SeatInput>& stream, uint32_t tick) {
  const uint32_t until = tick + options_.input_delay;
  while (stream.end() < until)
    stream.put(stream.end(), {pending_.take_tick(until - stream.end()), 1});
}

void Session::receive(uint32_t peer, std::string_view bytes) {
  with_error_context("packet", Fault::input, [&] {
    const Packet packet = decode_packet(bytes);
    const bool is_ours = packet.header.scenario == static_cast<uint32_t>(scenario_->layout_key);
    if (!is_ours && packet.header.kind == PacketKind::play) throw Error("it is of another game");
    for (const Run<SeatInput>& run : packet.inputs) {
      if (run.player >= static_cast<uint32_t>(scenario_->capacity.players))
        throw Error("there is no player " + std::to_string(run.player));
      for (const SeatInput& seat : run.items) check_input(*scenario_, seat.input);
    }
    take(peer, packet);
  });
}

PacketHeader Session::header(PacketKind kind, uint32_t serial) const {
  return {.scenario = static_cast<uint32_t>(scenario_->layout_key),
          .serial = serial,
          .clock = clock_,
          .tick = timeline_ ? timeline_->tick() : 0,
          .kind = kind};
}

void Session::send(uint32_t peer, const Packet& packet) {
  for (std::string& bytes : encode_packet(packet)) {
    if (outbox_.size() == most_waiting_packets) outbox_.pop_front();
    outbox_.push_back({peer, std::move(bytes)});
  }
}

void Session::send_close(uint32_t peer, uint32_t serial, CloseReason reason, int copies) {
  Packet packet{header(PacketKind::close, serial)};
  packet.header.reason = reason;
  for (int copy = 0; copy < copies; ++copy) send(peer, packet);
}

std::optional<OutgoingPacket> Session::take_packet() {
  if (outbox_.empty()) return std::nullopt;
  OutgoingPacket packet = std::move(outbox_.front());
  outbox_.pop_front();
  return packet;
}

void Session::end(CloseReason reason) {
  status_ = FPS_SESSION_CLOSED;
  reason_ = reason;
}

fps_session_info Session::info() const {
  fps_session_info info{
      .status = status_, .player = std::max(player_, spectator), .desyncs = desyncs_};
  if (is_closed()) std::string_view(describe(reason_)).copy(info.reason, sizeof info.reason - 1);
  if (!timeline_) return info;
  info.confirmed_hash = timeline_->confirmed_hash();
  info.confirmed_tick = timeline_->confirmed();
  info.tick = is_closed() ? info.confirmed_tick : timeline_->tick();
  return info;
}

fps_peer Session::view_peer(uint32_t peer, int32_t player, const Connection& connection) const {
  // Each way, a packet comes half a frame after the clock last moved.
  return {peer, player, FPS_SESSION_PLAYING,
          static_cast<float>(connection.round_trip() + 1) * scenario_->dt};
}

std::span<const Event> Session::events(bool confirmed) const {
  return timeline_ ? timeline_->events(confirmed) : std::span<const Event>();
}

void Session::restore_confirmed(World& world) const {
  check_scenario(world);
  if (!timeline_) throw Error("the guest has yet to get the game");
  world.restore(timeline_->confirmed_state().data());
}

}  // namespace fpssim::net
