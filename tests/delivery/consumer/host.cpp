// Plays what minimal.c plays. It fails if the library writes past the size of a struct.
#include <fpssim/fpssim.h>

#include <cinttypes>
#include <cstdio>
#include <vector>

int main() {
  fps_scenario* scenario = nullptr;
  fps_world* world = nullptr;
  if (fps_scenario_load("arena", nullptr, 0, &scenario, nullptr) != FPS_OK) return 1;
  if (fps_world_create(scenario, nullptr, 0, &world, nullptr) != FPS_OK) return 1;
  for (int tick = 0; tick < 300; ++tick) {
    fps_input input{};
    input.forward = 1;
    input.turn_left = 0.5F;
    input.fire = tick % 20 == 0 ? 1 : 0;
    if (fps_world_step(world, &input, sizeof input, nullptr, 1, 1, nullptr) != FPS_OK) return 1;
  }
  std::vector<fps_actor> actors(3);
  actors[2].position[0] = 7;
  size_t count = 0;
  fps_world_actors(world, actors.data(), sizeof actors[0], 2, &count, nullptr);
  if (actors[0].id != 1 || actors[1].id != 2 || actors[2].position[0] != 7) return 1;
  std::printf("%016" PRIx64 "\n", fps_world_hash(world));
  fps_world_destroy(world);
  fps_scenario_destroy(scenario);
  return 0;
}
