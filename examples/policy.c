/* A trained policy plays capture the flag against two bots. Takes a .fpsp or a bundled name. */
#include <inttypes.h>

#include "check.h"

int main(int argc, char** argv) {
  char changes[4096];
  snprintf(changes, sizeof changes, "{\"actors.red.policy\": \"%s\"}",
           argc > 1 ? argv[1] : "flag_runner");
  fps_scenario* bots = NULL;
  fps_scenario* scenario = NULL;
  fps_world* world = NULL;
  check(fps_scenario_load("capture_the_flag_v0", NULL, 0, &bots, &error));
  check(fps_scenario_replace(bots, changes, NULL, 0, &scenario, &error));
  check(fps_world_create(scenario, NULL, 0, &world, &error));

  /* With no inputs, each player follows its policy or its brain. */
  fps_world_info info;
  do {
    check(fps_world_step(world, NULL, 0, NULL, 0, 60, &error));
    check(fps_world_get_info(world, &info, sizeof info, &error));
  } while (info.status == FPS_PLAYING);
  printf("winner %" PRId32 ", hash %016" PRIx64 "\n", info.winner, fps_world_hash(world));

  fps_world_destroy(world);
  fps_scenario_destroy(scenario);
  fps_scenario_destroy(bots);
  return 0;
}
