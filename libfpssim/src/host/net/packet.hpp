// What the peers of a session send each other. A packet is a header, any number of messages, and a
// checksum. Nothing is stored in this form, so it may change in any release.
#pragma once

#include <string>
#include <vector>

#include "runtime/schema/messages.hpp"

namespace fpssim::net {

enum class PacketKind : uint8_t { join, play, close };

enum class CloseReason : uint8_t {
  left,
  host_left,
  dropped,
  silent_host,
  other_scenario,
  no_player,
  full,
  bad_state
};
const char* describe(CloseReason reason);

// As a header's `player`.
inline constexpr int32_t spectator = -1;
inline constexpr int32_t any_player = -2;

struct PacketHeader {
  uint32_t scenario;  // the low half of its layout_key
  uint32_t serial;    // of the guest's admission, from 1, which tells an earlier visit's packets
  uint32_t clock;     // how often the sender has advanced
  uint32_t echo;      // the last clock that came from the receiver, plus the advances since it came
  uint32_t tick;      // that the sender has played
  int32_t player;     // the guest's
  // From a guest.
  uint32_t confirmed;
  uint32_t received;     // it has every input and hash before this tick
  uint32_t first_input;  // it will send none of its own for an earlier tick
  uint32_t transfer;     // the number of the state that it has taken or is waiting for, from 1
  uint32_t parts;        // of that state, which it has without a gap

  PacketKind kind;
  CloseReason reason;
  uint8_t is_ready;  // a host has begun, or a guest has taken its state
  uint8_t reserved;
};

// What one player pressed on one tick. Unless it is given, the actor's script or brain plays.
struct SeatInput {
  Input input{};
  uint32_t given = 0;
};

// Item t is for the tick that leads from t to t + 1.
template <class Item>
struct Run {
  static constexpr uint32_t longest = 16;

  uint32_t player = 0;  // 0 for hashes
  uint32_t first_tick = 0;
  std::vector<Item> items;
};

// A piece of the host's state, for a guest that joins or has parted from it.
struct StatePart {
  static constexpr uint32_t size = 1024;

  struct Whole {
    uint64_t hash;
    uint32_t transfer;
    uint32_t tick;
    uint64_t bytes;

    uint32_t part_count() const { return static_cast<uint32_t>((bytes + size - 1) / size); }
    friend bool operator==(const Whole&, const Whole&) = default;
  } whole{};
  uint32_t index = 0;
  std::string bytes;
};

struct Packet {
  PacketHeader header{};
  std::vector<Run<SeatInput>> inputs;
  std::vector<Run<uint64_t>> hashes;
  std::vector<StatePart> parts;
};

// As many of at most FPS_MAX_PACKET bytes as its messages need, each with the header.
std::vector<std::string> encode_packet(const Packet& packet);
// Checks its form. What it says is for the session to check.
Packet decode_packet(std::string_view bytes);
// Appends the checksum.
std::string sealed(std::string bytes);

}  // namespace fpssim::net
