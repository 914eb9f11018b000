// A host and two guests play, and the data say what becomes of each packet and of one actor's
// state on their way. What is changed is sealed again, so that it gets past the checksum.
#include "host/net/packet.hpp"

#include <array>

#include "support.hpp"

namespace fpssim::testing {
namespace {

constexpr std::string_view stage = R"({
  "level": {"boxes": [{"min": [-9, -9, -1], "max": [9, 9, 0]}], "navmesh": false},
  "actors": [{"name": "red", "archetype": "player", "weapon": "rifle"},
             {"name": "blue", "archetype": "player", "position": [3, 0, 0], "team": 1}],
  "rules": {"mode": "sandbox", "rounds": 2}, "capacity": {"lag": 3, "actors": 3},
  "props": [{"position": [1, 0, 0]}],
  "platforms": [{"min": [1, 1, 0], "max": [2, 2, 1], "waypoints": [[0, 0, 1]]}],
  "zones": [{"min": [-4, -4, 0], "max": [1, 1, 2]}]})";

class Meddler {
 public:
  explicit Meddler(std::string_view data) : data_(data) {}

  bool is_done() const { return data_.empty(); }
  uint8_t next() { return is_done() ? 0 : std::exchange(data_, data_.substr(1)).front(); }

  void change(std::string& bytes) {
    const size_t low = next();
    const size_t at = (low + size_t{next()} * 256) % (bytes.size() + 1);
    std::string written(next() % 8, '\0');
    for (char& byte : written) byte = static_cast<char>(next());
    bytes.replace(at, next() < 200 ? written.size() : next(), written);
  }

 private:
  std::string_view data_;
};

struct Peer {
  Peer(const fps_scenario* scenario, fps_session_options options)
      : world(create_world(scenario)),
        session(create(fps_session_destroy, fps_session_create, world.get(), &options,
                       sizeof options)) {}

  std::shared_ptr<fps_world> world;
  std::shared_ptr<fps_session> session;
};

void carry_packets(std::array<Peer, 3>& peers, uint32_t from, Meddler& meddler) {
  for (;;) {
    std::string bytes(FPS_MAX_PACKET, '\0');
    uint32_t to = 0;
    size_t size = 0;
    call(fps_session_next_packet, peers[from].session.get(), &to, bytes.data(), bytes.size(),
         &size);
    if (size == 0) return;
    bytes.resize(size - sizeof(uint32_t));
    const uint8_t fate = meddler.next();
    if (fate >= 128) meddler.change(bytes);
    bytes = net::sealed(bytes);
    const uint32_t sender = fate % 16 == 1 ? meddler.next() % 3 : from;
    if (fate % 16 != 2)
      attempt(fps_session_receive, peers.at(to).session.get(), sender, bytes.data(), bytes.size());
  }
}

void carry_actor_state(const fps_world* server, fps_world* client, Meddler& meddler) {
  std::string bytes(4096, '\0');
  size_t size = 0;
  call(fps_world_actor_state, server, 1, FPS_WITH_OBJECTS, bytes.data(), bytes.size(), &size);
  bytes.resize(size);
  if (meddler.next() >= 128) meddler.change(bytes);
  const uint64_t before = fps_world_hash(client);
  if (!attempt(fps_world_set_actor_state, client, bytes.data(), bytes.size(), nullptr) &&
      fps_world_hash(client) != before)
    fail("a refused state changed the world");
  const fps_input input{.forward = 1, .fire = 1};
  call(fps_world_step_actor, client, 1, &input, sizeof input);
}

}  // namespace

void fuzz(std::string_view data) {
  static const auto scenario = compile(stage);
  if (!scenario) fail("the stage does not compile");
  std::array peers{Peer(scenario.get(), {.max_prediction = 8, .timeout = 20}),
                   Peer(scenario.get(), {.guest = 1, .input_delay = 1, .max_prediction = 8}),
                   Peer(scenario.get(), {.guest = 1, .spectator = 1})};
  const auto client = create_world(scenario.get());
  Meddler meddler(data);
  for (int frame = 0; frame < 100 && !meddler.is_done(); ++frame) {
    for (uint32_t index = 0; index < peers.size(); ++index) {
      const fps_input input{.forward = 1, .turn_left = 3, .fire = frame % 2 == 0, .lag = 2};
      call(fps_session_advance, peers[index].session.get(), peers[index].world.get(), &input,
           sizeof input);
      carry_packets(peers, index, meddler);
    }
    carry_actor_state(peers[0].world.get(), client.get(), meddler);
  }
  check_round_trip(peers[0].world.get());
}

}  // namespace fpssim::testing
