// Rollback netcode. The host alone says what each player pressed on each tick, and sends that with
// the tick's hash to its guests. Until then, everybody plays on guesses.
#pragma once

#include "host/net/timeline.hpp"
#include "host/record/verify.hpp"
#include "host/world/stepper.hpp"

namespace fpssim::net {

// Limits, in ticks.
inline constexpr uint32_t most_input_delay = 256;
inline constexpr uint32_t most_prediction = 1024;
inline constexpr uint32_t longest_timeout = 65'536;

// How the other end of one connection keeps time. A clock counts its peer's advances.
class Connection {
 public:
  explicit Connection(uint32_t clock) : heard_at_(clock) {}

  // Returns false for a packet that a later one has overtaken.
  bool hear(const PacketHeader& header, uint32_t clock);
  uint32_t echo(uint32_t clock) const { return offset_ ? clock + *offset_ : 0; }
  uint32_t silence(uint32_t clock) const { return clock - heard_at_; }
  // In ticks; 0 until it is known.
  double round_trip() const { return round_trip_.value_or(0); }

 private:
  uint32_t its_clock_ = 0;          // the newest
  std::optional<uint32_t> offset_;  // of the last packet's clock from this peer's, as it came
  uint32_t heard_at_;
  std::optional<double> round_trip_;
};

struct OutgoingPacket {
  uint32_t peer;
  std::string bytes;
};

class Session {
 public:
  Session(ScenarioPtr scenario, const fps_session_options& options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  // It plays the whole frame even if the recording fails: see `World::report_failure`.
  void advance(const Stage& stage, const Input& input);
  void receive(uint32_t peer, std::string_view bytes);
  std::optional<OutgoingPacket> take_packet();
  virtual void drop(uint32_t peer) = 0;
  virtual void close() = 0;

  fps_session_info info() const;
  virtual std::vector<fps_peer> peers() const = 0;
  std::span<const Event> events(bool confirmed) const;
  void restore_confirmed(World& world) const;
  const Verdict& last_desync() const { return last_desync_; }

 protected:
  // The world is in the confirmed state, if there is one.
  virtual void play(const Stage& stage) = 0;
  // It throws before it changes anything.
  virtual void take(uint32_t peer, const Packet& packet) = 0;

  PacketHeader header(PacketKind kind, uint32_t serial) const;
  void send(uint32_t peer, const Packet& packet);
  void send_close(uint32_t peer, uint32_t serial, CloseReason reason, int copies = 1);
  void end(CloseReason reason);
  bool is_closed() const { return status_ == FPS_SESSION_CLOSED; }
  // Adds the local player's inputs up to those for the delay after that tick.
  void add_own_inputs(TickStream<SeatInput>& stream, uint32_t tick);
  fps_peer view_peer(uint32_t peer, int32_t player, const Connection& connection) const;

  ScenarioPtr scenario_;
  fps_session_options options_;  // with the defaults filled in
  fps_session_status status_ = FPS_SESSION_JOINING;
  int32_t player_;
  uint32_t clock_ = 0;
  std::optional<Timeline> timeline_;
  uint32_t desyncs_ = 0;
  Verdict last_desync_;

 private:
  void check_scenario(const World& world) const;

  PendingInput pending_;
  std::deque<OutgoingPacket> outbox_;
  CloseReason reason_{};
};

std::unique_ptr<Session> make_host_session(const World& world, const fps_session_options& options);
std::unique_ptr<Session> make_guest_session(ScenarioPtr scenario,
                                            const fps_session_options& options);

}  // namespace fpssim::net
