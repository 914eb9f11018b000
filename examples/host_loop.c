/* An engine's side of things: its own Y-up level, uneven frames, a camera, and events for sound. */
#include <string.h>

#include "check.h"

static fps_scenario* compile_level(void) {
  static const float vertices[] = {-20, 0, -20, 20, 0, -20, 20, 0, 20, -20, 0, 20};
  static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
  const char* json =
      "{\"actors\": [{\"archetype\": \"player\"}], \"rules\": {\"mode\": \"sandbox\"}}";
  const fps_mesh floor = {.vertices = vertices,
                          .vertex_count = 4,
                          .indices = indices,
                          .triangle_count = 2,
                          .axes = FPS_AXES_Y_UP_RIGHT};
  const fps_load_options options = {.meshes = &floor, .mesh_stride = sizeof floor, .mesh_count = 1};
  fps_scenario* scenario = NULL;
  check(fps_scenario_from_bytes(json, strlen(json), NULL, &options, sizeof options, &scenario,
                                &error));
  return scenario;
}

int main(void) {
  fps_scenario* scenario = compile_level();
  fps_world* world = NULL;
  fps_stepper* stepper = NULL;
  check(fps_world_create(scenario, NULL, 0, &world, &error));
  check(fps_stepper_create(NULL, 0, &stepper, &error));

  for (int frame = 0; frame < 100; ++frame) {
    const double seconds = frame % 3 == 0 ? 0.021 : 0.004;
    /* The mouse moved by half a degree, and now and then a button is down for a single frame. */
    const fps_input input = {.forward = 1, .turn_left = 0.5F, .fire = frame % 40 == 1};
    check(fps_stepper_advance(stepper, world, seconds, &input, sizeof input, NULL, 1, NULL, 0,
                              &error));

    fps_event events[16];
    size_t count = 0;
    check(fps_stepper_events(stepper, events, sizeof events[0], 16, &count, &error));
    for (size_t i = 0; i < count && i < 16; ++i)
      printf("frame %d: play the sound of a %s\n", frame, fps_event_kind_name(events[i].kind));

    fps_actor player;
    fps_transform camera;
    check(fps_stepper_actors(stepper, world, &player, sizeof player, 1, &count, &error));
    check(fps_world_transform(world, &player, sizeof player, FPS_PART_CAMERA, FPS_AXES_Y_UP_RIGHT,
                              &camera, sizeof camera, &error));
    if (frame % 25 == 0) {
      printf("frame %d: draw from %.2f %.2f %.2f\n", frame, camera.position[0], camera.position[1],
             camera.position[2]);
    }
  }

  fps_stepper_destroy(stepper);
  fps_world_destroy(world);
  fps_scenario_destroy(scenario);
  return 0;
}
