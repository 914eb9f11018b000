/* Plays the bundled arena for five seconds with fixed inputs, and prints the world's hash. */
#include <fpssim/fpssim.h>
#include <inttypes.h>
#include <stdio.h>

int main(void) {
  fps_error error;
  fps_scenario* scenario = NULL;
  fps_world* world = NULL;

  fps_status status = fps_scenario_load("arena", NULL, 0, &scenario, &error);
  if (status == FPS_OK) status = fps_world_create(scenario, NULL, 0, &world, &error);

  for (int tick = 0; tick < 300 && status == FPS_OK; ++tick) {
    const fps_input input = {.forward = 1, .turn_left = 0.5F, .fire = tick % 20 == 0};
    status = fps_world_step(world, &input, sizeof input, NULL, 1, 1, &error);
  }

  if (status == FPS_OK) {
    printf("%016" PRIx64 "\n", fps_world_hash(world));
  } else {
    fprintf(stderr, "%s\n", error.message);
  }
  fps_world_destroy(world);
  fps_scenario_destroy(scenario);
  return status == FPS_OK ? 0 : 1;
}
