// A replay: read, verified, sought in and played on.
#include <vector>

#include "support.hpp"

namespace fpssim::testing {

void fuzz(std::string_view data) {
  const std::string path = scratch_file("replay.fpsr", data);
  const auto handle = attempt_to_create(fps_replay_destroy, fps_replay_load, path.c_str());
  const fps_replay* replay = handle.get();
  fps_replay_info info{};
  if (!handle || !attempt(fps_replay_get_info, replay, &info, sizeof info) ||
      info.actor_slots > 100 || info.ticks > 2000)
    return;
  std::vector<fps_input> inputs(size_t{info.ticks} * info.players + 1);
  attempt(fps_replay_inputs, replay, 0, info.ticks, inputs.data(), sizeof(fps_input));
  std::vector<fps_pose> poses(size_t{info.ticks + 1} * info.actor_slots + 1);
  attempt(fps_replay_track, replay, 0, info.ticks + 1, poses.data(), sizeof(fps_pose));
  std::vector<fps_event> events(64);
  size_t count = 0;
  attempt(fps_replay_events, replay, events.data(), sizeof(fps_event), events.size(), &count);
  fps_verification result{};
  attempt(fps_replay_verify, replay, nullptr, &result, sizeof result);
  attempt(fps_replay_diff, replay, replay, &result, sizeof result);
  const auto world = attempt_to_create(fps_world_destroy, fps_replay_world_at, replay, info.ticks);
  if (!world) return;
  exercise(world.get());
  const auto scenario = create(fps_scenario_destroy, fps_replay_scenario, replay);
  const auto task = attempt_to_create(fps_task_destroy, fps_task_create, scenario.get(), nullptr);
  const fps_step step{};
  attempt(fps_task_replay, task.get(), replay, &step, sizeof step, nullptr, 8, &count);
}

}  // namespace fpssim::testing
