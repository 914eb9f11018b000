#include "host/net/packet.hpp"

#include <xxhash.h>

#include "compiler/support/bytes.hpp"
#include "host/io/word_coding.hpp"

namespace fpssim::net {
namespace {

enum class MessageKind : uint8_t { inputs = 1, hashes, state_part };

constexpr size_t seal_size = sizeof(uint32_t);

uint32_t seal_of(std::string_view bytes) {
  constexpr uint64_t protocol = 1;
  return static_cast<uint32_t>(XXH3_64bits_withSeed(bytes.data(), bytes.size(), protocol));
}

template <class T>
std::span<const std::byte> bytes_of(const T& item) {
  return std::as_bytes(std::span(&item, 1));
}

// Each item is written as its difference from the last.
template <class Item>
std::string encode_run(MessageKind kind, const Run<Item>& run) {
  std::string bytes;
  append_number(bytes, kind);
  append_number(bytes, static_cast<uint8_t>(run.player));
  append_number(bytes, static_cast<uint8_t>(run.items.size()));
  append_number(bytes, run.first_tick);
  Item last{};
  for (const Item& item : run.items) {
    append_words(bytes, bytes_of(item), bytes_of(last));
    last = item;
  }
  return bytes;
}

template <class Item>
Run<Item> take_run(std::string_view& bytes) {
  Run<Item> run{take_number<uint8_t>(bytes)};
  const auto count = take_number<uint8_t>(bytes);
  run.first_tick = take_number<uint32_t>(bytes);
  if (count == 0 || count > Run<Item>::longest || run.first_tick > UINT32_MAX - count)
    throw Error("it has an impossible run of ticks");
  for (Item item{}; run.items.size() < count; run.items.push_back(item))
    take_words(bytes, std::as_writable_bytes(std::span(&item, 1)));
  return run;
}

std::string encode_part(const StatePart& part) {
  std::string bytes;
  append_number(bytes, MessageKind::state_part);
  append_number(bytes, part.whole);
  append_number(bytes, part.index);
  return bytes + part.bytes;
}

StatePart take_part(std::string_view& bytes) {
  StatePart part{take_number<StatePart::Whole>(bytes), take_number<uint32_t>(bytes)};
  const uint64_t start = uint64_t{part.index} * StatePart::size;
  if (start >= part.whole.bytes) throw Error("it has an impossible part of a state");
  part.bytes = take_bytes(bytes, std::min<uint64_t>(part.whole.bytes - start, StatePart::size));
  return part;
}

}  // namespace

const char* describe(CloseReason reason) {
  switch (reason) {
    case CloseReason::left: return "it was closed";
    case CloseReason::host_left: return "the host has closed the session";
    case CloseReason::dropped: return "the host has dropped this guest, or lost touch with it";
    case CloseReason::silent_host: return "nothing has come from the host within the timeout";
    case CloseReason::other_scenario: return "the host has another scenario or version of fpssim";
    case CloseReason::no_player: return "the host has no such player free";
    case CloseReason::full: return "the host has as many guests as it can have";
    case CloseReason::keeps_differing: return "this guest keeps differing from the host";
    default: return "the host has sent a state that cannot be played";
  }
}

std::string sealed(std::string bytes) {
  append_number(bytes, seal_of(bytes));
  return bytes;
}

std::vector<std::string> encode_packet(const Packet& packet) {
  std::string header;
  append_words(header, bytes_of(packet.header));
  std::vector<std::string> packets{header};
  const auto add = [&](const std::string& message) {
    if (packets.back().size() + message.size() + seal_size > FPS_MAX_PACKET)
      packets.push_back(header);
    packets.back() += message;
  };
  for (const Run<SeatInput>& run : packet.inputs) add(encode_run(MessageKind::inputs, run));
  for (const Run<uint64_t>& run : packet.hashes) add(encode_run(MessageKind::hashes, run));
  for (const StatePart& part : packet.parts) add(encode_part(part));
  for (std::string& bytes : packets) bytes = sealed(std::move(bytes));
  return packets;
}

Packet decode_packet(std::string_view bytes) {
  if (bytes.size() <= seal_size || bytes.size() > FPS_MAX_PACKET)
    throw Error("it is too " + std::string(bytes.size() <= seal_size ? "short" : "long") + ", at " +
                std::to_string(bytes.size()) + " bytes");
  std::string_view seal = bytes.substr(bytes.size() - seal_size);
  bytes.remove_suffix(seal_size);
  if (take_number<uint32_t>(seal) != seal_of(bytes))
    throw Error("it fails its checksum, so it is damaged or is not from this version of fpssim");
  Packet packet;
  take_words(bytes, std::as_writable_bytes(std::span(&packet.header, 1)));
  if (packet.header.kind > PacketKind::close || packet.header.reason > CloseReason::bad_state)
    throw Error("it is of an unknown kind");
  while (!bytes.empty()) {
    switch (take_number<MessageKind>(bytes)) {
      case MessageKind::inputs: packet.inputs.push_back(take_run<SeatInput>(bytes)); break;
      case MessageKind::hashes: packet.hashes.push_back(take_run<uint64_t>(bytes)); break;
      case MessageKind::state_part: packet.parts.push_back(take_part(bytes)); break;
      default: throw Error("it has a message of an unknown kind");
    }
  }
  return packet;
}

}  // namespace fpssim::net
