#include "support.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <span>
#include <vector>

namespace fpssim::testing {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

struct ScratchFolder {
  fs::path path = fs::temp_directory_path() / ("fpssim-fuzz-" + std::to_string(getpid()));

  ScratchFolder() { fs::create_directories(path); }
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
};

constexpr const char* pictures = R"({"sensors": {
    "view": {"kind": "camera", "width": 20, "height": 12,
             "channels": ["color", "depth", "class", "instance"]},
    "map": {"kind": "map", "width": 16, "height": 16},
    "image": {"kind": "image", "width": 12, "height": 8}}})";

void check_range(const fps_task* task, uint32_t index, const std::vector<float>& seen) {
  fps_sensor_info sensor{};
  call(fps_task_sensor, task, index, &sensor, sizeof sensor);
  if (sensor.is_bytes != 0) return;
  const size_t count =
      size_t{sensor.shape[0]} * std::max(sensor.shape[1], 1U) * std::max(sensor.shape[2], 1U);
  for (const float number : std::span(seen).subspan(sensor.offset, count)) {
    if (!(number >= -1 && number < 100)) fail("an observation is " + std::to_string(number));
  }
}

void sense(fps_world* world, const fps_scenario* scenario, const char* changes) {
  const auto task = attempt_to_create(fps_task_destroy, fps_task_create, scenario, changes);
  fps_task_info info{};
  if (!task || !attempt(fps_task_get_info, task.get(), &info, sizeof info) ||
      info.observation_size > 10'000 || info.ticks_per_step > 10)
    return;
  std::vector<float> seen(info.observation_size);
  const fps_step step{
      .agents = 1, .autoreset = FPS_AUTORESET_SAME_STEP, .observations = seen.data()};
  attempt(fps_task_step_world, task.get(), world, &step, sizeof step);
  for (uint32_t i = 0; i < info.sensors; ++i) check_range(task.get(), i, seen);
}

}  // namespace

void fail(const std::string& why) {
  std::fprintf(stderr, "fuzz: %s\n", why.c_str());
  std::abort();
}

std::string scratch_file(const std::string& name, std::string_view content) {
  static const ScratchFolder folder;
  std::ofstream(folder.path / name, std::ios::binary) << content;
  return folder.path / name;
}

std::shared_ptr<fps_scenario> compile(std::string_view data) {
  Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(500);
  const auto is_late = [](void* context, const char*, double) -> int32_t {
    return Clock::now() > *static_cast<Clock::time_point*>(context) ? 1 : 0;
  };
  const fps_load_options options{is_late, &deadline};
  static const std::string folder = fs::path(scratch_file("empty", "")).parent_path();
  return attempt_to_create(fps_scenario_destroy, fps_scenario_from_bytes, data.data(), data.size(),
                           folder.c_str(), &options, sizeof options);
}

void check_round_trip(fps_world* world) {
  const auto taken = create(fps_snapshot_destroy, fps_world_snapshot, world);
  const auto bytes = create(fps_bytes_destroy, fps_snapshot_to_bytes, taken.get());
  const auto read = create(fps_snapshot_destroy, fps_snapshot_from_bytes,
                           fps_bytes_data(bytes.get()), fps_bytes_size(bytes.get()));
  const auto twin = create(fps_world_destroy, fps_world_clone, world);
  call(fps_world_restore, twin.get(), read.get());
  if (fps_world_hash(twin.get()) != fps_world_hash(world)) fail("saving changed the hash");
}

void exercise(fps_world* world) {
  const auto scenario = create(fps_scenario_destroy, fps_world_scenario, world);
  fps_scenario_info info{};
  call(fps_scenario_get_info, scenario.get(), &info, sizeof info);
  if (info.state_bytes > 200'000) return;
  const fps_input input{.forward = 1, .turn_left = 3, .jump = 1, .fire = 1};
  attempt(fps_world_step, world, &input, sizeof input, nullptr, info.players > 0 ? 1 : 0, 8);
  attempt(fps_world_step, world, nullptr, 0, nullptr, 0, info.actors > 20 ? 2 : 30);
  size_t count = 0;
  attempt(fps_world_debug_draw, world, ~FPS_DRAW_NAVMESH, nullptr, 0, 0, &count);
  attempt(fps_world_actors, world, nullptr, 0, 0, &count);
  attempt(fps_world_objects, world, nullptr, 0, 0, &count);
  check_round_trip(world);
  sense(world, scenario.get(), nullptr);
  sense(world, scenario.get(), pictures);
}

void exercise(const fps_scenario* scenario) {
  const fps_world_options options{.seed = 1};
  const auto world =
      attempt_to_create(fps_world_destroy, fps_world_create, scenario, &options, sizeof options);
  if (world) exercise(world.get());
}

}  // namespace fpssim::testing

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  fpssim::testing::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
