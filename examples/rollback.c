/* Four players over a simulated network with 150 ms of delay, jitter, duplicates and 10% loss. It
 * fails unless they agree on the hash of every tick that they report as confirmed.
 *
 *   rollback [TICKS]
 */
#include <inttypes.h>
#include <string.h>

#include "check.h"

enum { PEERS = 4, DELAY = 9, JITTER = 3, IN_FLIGHT = 1024 };

static const char game[] =
    "{\"level\": {\"generate\": {\"kind\": \"arena\"}},"
    " \"actors\": [{\"name\": \"player\", \"archetype\": \"player\", \"count\": 4, \"team\": null,"
    "   \"position\": \"spawn\", \"health\": {\"respawn_delay\": 1}}],"
    " \"rules\": {\"mode\": \"sandbox\"}}";

typedef struct Packet {
  size_t size; /* 0 while this one is not in flight */
  uint32_t from;
  uint32_t to;
  uint32_t arrives_at;
  char bytes[FPS_MAX_PACKET];
} Packet;

static Packet network[IN_FLIGHT];
static fps_world* worlds[PEERS];
static fps_session* sessions[PEERS];
static double bytes_sent;

static uint32_t draw(uint32_t count) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(state >> 33U) % count;
}

/* A real game would give it to a socket here. */
static void transmit(Packet packet, uint32_t now) {
  uint32_t copies = draw(10) == 0 ? 0 : draw(20) == 0 ? 2 : 1;
  bytes_sent += (double)packet.size;
  for (int i = 0; i < IN_FLIGHT && copies > 0; ++i) {
    if (network[i].size != 0) continue;
    packet.arrives_at = now + DELAY - JITTER + draw(2 * JITTER + 1);
    network[i] = packet;
    --copies;
  }
}

static void deliver(uint32_t now) {
  for (Packet* packet = network; packet < network + IN_FLIGHT; ++packet) {
    if (packet->size == 0 || packet->arrives_at > now) continue;
    check(fps_session_receive(sessions[packet->to], packet->from, packet->bytes, packet->size,
                              &error));
    packet->size = 0;
  }
}

static fps_input pressed(uint32_t peer, uint32_t now) {
  const uint32_t phase = (now + 37 * peer) / (11 + 6 * peer);
  const fps_input input = {.forward = 1,
                           .right = (float)(phase % 3) - 1,
                           .turn_left = (float)draw(100) / 20 - 2,
                           .jump = phase % 5 == 0,
                           .fire = phase % 2 == 0};
  return input;
}

static fps_session_info play_frame(uint32_t peer, uint32_t now) {
  const fps_input input = pressed(peer, now);
  check(fps_session_advance(sessions[peer], worlds[peer], &input, sizeof input, &error));
  for (Packet packet = {.from = peer};;) {
    check(fps_session_next_packet(sessions[peer], &packet.to, packet.bytes, sizeof packet.bytes,
                                  &packet.size, &error));
    if (packet.size == 0) break;
    transmit(packet, now);
  }
  fps_session_info info;
  check(fps_session_get_info(sessions[peer], &info, sizeof info, &error));
  return info;
}

int main(int argc, char** argv) {
  const uint32_t ticks = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 600;
  fps_scenario* scenario = NULL;
  check(fps_scenario_from_bytes(game, strlen(game), NULL, NULL, 0, &scenario, &error));
  for (uint32_t peer = 0; peer < PEERS; ++peer) {
    const fps_session_options options = {.guest = peer > 0, .input_delay = 2, .min_players = PEERS};
    check(fps_world_create(scenario, NULL, 0, &worlds[peer], &error));
    check(fps_session_create(worlds[peer], &options, sizeof options, &sessions[peer], &error));
  }

  uint64_t* hashes = calloc(ticks + 1, sizeof *hashes);
  uint32_t now = 0;
  int agree = hashes != NULL;
  for (uint32_t least = 0; agree && least < ticks; ++now) {
    deliver(now);
    least = ticks;
    for (uint32_t peer = 0; peer < PEERS; ++peer) {
      const fps_session_info info = play_frame(peer, now);
      agree = agree && info.desyncs == 0 && info.status != FPS_SESSION_CLOSED;
      if (info.confirmed_tick < least) least = info.confirmed_tick;
      if (info.confirmed_tick > ticks) continue;
      uint64_t* known = &hashes[info.confirmed_tick];
      if (*known == 0) *known = info.confirmed_hash;
      agree = agree && (*known == info.confirmed_hash || info.status == FPS_SESSION_JOINING);
    }
  }

  fps_peer guests[PEERS - 1] = {{0}};
  check(fps_session_peers(sessions[0], guests, sizeof guests[0], PEERS - 1, &(size_t){0}, &error));
  printf("%s after %" PRIu32 " frames; ping %.0f ms, %" PRIu32 " inputs late, %.0f bytes a frame\n",
         agree ? "they agree" : "they differ", now, 1000 * guests[0].ping,
         guests[0].late_ticks + guests[1].late_ticks + guests[2].late_ticks, bytes_sent / now);
  for (uint32_t peer = 0; peer < PEERS; ++peer) {
    fps_session_destroy(sessions[peer]);
    fps_world_destroy(worlds[peer]);
  }
  fps_scenario_destroy(scenario);
  free(hashes);
  return agree ? 0 : 1;
}
