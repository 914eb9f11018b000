/* Rollback netcode between two simulated peers. Each plays on at once, guessing that the other's
 * input has not changed, and goes back to a snapshot when a late input shows the guess wrong. */
#include <inttypes.h>
#include <string.h>

#include "check.h"

enum { TICKS = 1200, MOST_DELAY = 8, SNAPSHOTS = MOST_DELAY + 2 };

typedef struct Peer {
  int seat;
  fps_world* world;
  size_t snapshot_bytes;
  char* snapshots;          /* a ring: the state before each of the last ticks */
  fps_input used[TICKS][2]; /* by tick and seat, guesses included */
  int confirmed;            /* the other's inputs are known for this many ticks */
  int rollbacks;
} Peer;

/* What each person really presses. */
static fps_input pressed(int seat, int tick) {
  const int phase = (tick + 37 * seat) / (11 + 6 * seat);
  const fps_input input = {.forward = 1,
                           .right = (float)(phase % 3 - 1),
                           .jump = phase % 5 == 0,
                           .turn_left = (float)(phase % 4 - 1),
                           .fire = phase % 2 == 0};
  return input;
}

/* How many of the other's inputs have arrived by this tick. The delay varies. */
static int arrived_by(int seat, int tick) {
  const int count = tick + 1 - (2 + (tick / 50 * 5 + seat) % (MOST_DELAY - 1));
  return count < 0 ? 0 : count > TICKS ? TICKS : count;
}

static char* snapshot_before(const Peer* peer, int tick) {
  return peer->snapshots + (size_t)(tick % SNAPSHOTS) * peer->snapshot_bytes;
}

static void play_tick(Peer* peer, int tick) {
  const int other = 1 - peer->seat;
  fps_input* inputs = peer->used[tick];
  inputs[peer->seat] = pressed(peer->seat, tick);
  if (tick >= peer->confirmed && tick > 0) inputs[other] = peer->used[tick - 1][other];
  check(fps_world_snapshot_into(peer->world, snapshot_before(peer, tick), peer->snapshot_bytes,
                                &error));
  check(fps_world_step(peer->world, inputs, sizeof inputs[0], NULL, 2, 1, &error));
}

/* Takes in what has arrived, and plays again from the first tick that was guessed wrong. */
static void receive(Peer* peer, int arrived, int played) {
  const int other = 1 - peer->seat;
  int first_wrong = played;
  for (; peer->confirmed < arrived; ++peer->confirmed) {
    const fps_input real = pressed(other, peer->confirmed);
    fps_input* guess = &peer->used[peer->confirmed][other];
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are what counts */
    if (memcmp(&real, guess, sizeof real) != 0 && peer->confirmed < first_wrong)
      first_wrong = peer->confirmed;
    *guess = real;
  }
  if (first_wrong == played) return;
  ++peer->rollbacks;
  check(fps_world_restore_from(peer->world, snapshot_before(peer, first_wrong),
                               peer->snapshot_bytes, &error));
  for (int tick = first_wrong; tick < played; ++tick) play_tick(peer, tick);
}

static uint64_t hash_without_delay(const fps_scenario* scenario) {
  fps_world* world = NULL;
  check(fps_world_create(scenario, NULL, 0, &world, &error));
  for (int tick = 0; tick < TICKS; ++tick) {
    const fps_input inputs[2] = {pressed(0, tick), pressed(1, tick)};
    check(fps_world_step(world, inputs, sizeof inputs[0], NULL, 2, 1, &error));
  }
  const uint64_t hash = fps_world_hash(world);
  fps_world_destroy(world);
  return hash;
}

int main(void) {
  static Peer peers[2];
  fps_scenario* scenario = NULL;
  fps_scenario_info info;
  check(fps_scenario_load("duel", NULL, 0, &scenario, &error));
  check(fps_scenario_get_info(scenario, &info, sizeof info, &error));
  for (int seat = 0; seat < 2; ++seat) {
    peers[seat].seat = seat;
    peers[seat].snapshot_bytes = info.snapshot_bytes;
    peers[seat].snapshots = malloc(SNAPSHOTS * info.snapshot_bytes);
    check(fps_world_create(scenario, NULL, 0, &peers[seat].world, &error));
  }

  for (int tick = 0; tick < TICKS; ++tick) {
    for (int seat = 0; seat < 2; ++seat) {
      receive(&peers[seat], arrived_by(seat, tick), tick);
      play_tick(&peers[seat], tick);
    }
  }

  const uint64_t expected = hash_without_delay(scenario);
  int agree = 1;
  for (int seat = 0; seat < 2; ++seat) {
    receive(&peers[seat], TICKS, TICKS);
    const uint64_t hash = fps_world_hash(peers[seat].world);
    printf("peer %d: %016" PRIx64 " after %d rollbacks\n", seat, hash, peers[seat].rollbacks);
    agree = agree && hash == expected && peers[seat].rollbacks > 0;
    fps_world_destroy(peers[seat].world);
    free(peers[seat].snapshots);
  }
  printf("no delay: %016" PRIx64 "\n", expected);
  fps_scenario_destroy(scenario);
  return agree ? 0 : 1;
}
