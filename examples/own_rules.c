/* A rule of the host's own, a gun that overheats, which plays alike at any frame rate.
 *
 *   own_rules [FRAMES_PER_SECOND [REPLAY]]
 */
#include <inttypes.h>
#include <string.h>

#include "check.h"

enum { hero = 1, last_tick = 600, heat_per_shot = 25, heat_limit = 100 };

/* It lives in the world's user bytes, so that snapshots, hashes and replays carry it. */
typedef struct gun_state {
  uint32_t heat;
  uint32_t burns;
} gun_state;

static const char* const json =
    "{\"level\": {\"boxes\": [{\"min\": [-40, -40, -1], \"max\": [40, 40, 0]}]},"
    " \"actors\": [{\"archetype\": \"player\", \"health\": {\"max\": 100},"
    "               \"weapon\": {\"trigger\": \"hold\", \"interval\": 0.1}}],"
    " \"rules\": {\"mode\": \"sandbox\"}, \"capacity\": {\"user_bytes\": 8}}";

static gun_state read_gun(const fps_world* world) {
  gun_state gun;
  size_t size = 0;
  check(fps_world_user_bytes(world, &gun, sizeof gun, &size, &error));
  return gun;
}

/* Each shot heats the gun, and each tick cools it. When it is too hot, it burns its owner. */
static void after_tick(void* context, fps_world* world) {
  static const double hop[3] = {0, 0, 3};
  gun_state gun = read_gun(world);
  fps_event events[16];
  size_t count = 0;
  (void)context;
  check(fps_world_events(world, events, sizeof events[0], 16, &count, &error));
  if (gun.heat > 0) --gun.heat;
  for (size_t i = 0; i < count && i < 16; ++i) {
    if (events[i].kind == FPS_EVENT_SHOT && events[i].actor == hero) gun.heat += heat_per_shot;
  }
  if (gun.heat >= heat_limit) {
    gun.heat = 0;
    ++gun.burns;
    check(fps_world_damage(world, hero, 5, 0, &error));
    check(fps_world_push(world, hero, hop, &error));
    check(fps_world_signal(world, "overheated", hero, (float)gun.burns, &error));
  }
  check(fps_world_set_user_bytes(world, 0, &gun, sizeof gun, &error));
}

/* In place of a person, who would not play twice alike. All the ticks of a frame share an input,
 * so it changes only on whole seconds, where a frame begins at each of these rates. */
static fps_input input_at(uint32_t tick) {
  const uint32_t second = tick / 60;
  const fps_input input = {
      .forward = 1, .aim = {(float)(second % 4 * 90), 0}, .use_aim = 1, .fire = second % 3 != 2};
  return input;
}

static uint32_t tick_of(const fps_world* world) {
  fps_world_info info;
  check(fps_world_get_info(world, &info, sizeof info, &error));
  return info.tick;
}

static uint64_t play(const fps_scenario* scenario, int frames_per_second, const char* replay) {
  const fps_stepper_options options = {.after_tick = after_tick};
  fps_world* world = NULL;
  fps_stepper* stepper = NULL;
  check(fps_world_create(scenario, NULL, 0, &world, &error));
  check(fps_stepper_create(&options, sizeof options, &stepper, &error));
  if (replay != NULL) check(fps_world_record(world, replay, 0, &error));

  while (tick_of(world) < last_tick) {
    const fps_input input = input_at(tick_of(world));
    check(fps_stepper_advance(stepper, world, 1.0 / frames_per_second, &input, sizeof input, NULL,
                              1, NULL, 0, &error));
  }

  const uint64_t hash = fps_world_hash(world);
  printf("%d frames a second: %" PRIu32 " burns, hash %016" PRIx64 "\n", frames_per_second,
         read_gun(world).burns, hash);
  check(fps_world_stop_recording(world, &error));
  fps_stepper_destroy(stepper);
  fps_world_destroy(world);
  return hash;
}

int main(int count, char** arguments) {
  const int rate = count > 1 ? (int)strtol(arguments[1], NULL, 10) : 60;
  if (rate <= 0) {
    fprintf(stderr, "the frame rate must be a whole number from 1\n");
    return 2;
  }
  fps_scenario* scenario = NULL;
  check(fps_scenario_from_bytes(json, strlen(json), NULL, NULL, 0, &scenario, &error));
  const uint64_t hash = play(scenario, rate, count > 2 ? arguments[2] : NULL);
  const int agree =
      count > 1 || (play(scenario, 20, NULL) == hash && play(scenario, 144, NULL) == hash);
  fps_scenario_destroy(scenario);
  return agree ? 0 : 1;
}
