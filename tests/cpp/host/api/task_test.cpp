// Seeds and endings, as a C program gets them.
#include <gtest/gtest.h>

#include <array>
#include <set>
#include <string_view>

#include "support/handles.hpp"

namespace fpssim::testing {
namespace {

// The player outlasts a clock of six ticks, which ends in the second step.
constexpr std::string_view vigil = R"({
    "level": {"boxes": [{"min": [-5, -5, -1], "max": [5, 5, 0]}], "navmesh": false},
    "actors": [{"archetype": "player", "position": [0, 0, 0]}],
    "rules": {"mode": "survive", "time_limit": 0.1},
    "task": {"ticks_per_step": 4, "rewards": {"win": 1}}})";

std::shared_ptr<fps_scenario> compile_vigil() {
  return create(fps_scenario_destroy, fps_scenario_from_bytes, vigil.data(), vigil.size(), nullptr,
                nullptr, 0);
}

TEST(BatchSeeds, DifferForEverySeedAndWorld) {
  std::set<uint64_t> seeds;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    for (uint32_t world = 0; world < 100; ++world) seeds.insert(fps_batch_seed(seed, world));
  }
  EXPECT_EQ(seeds.size(), 10'000U);
}

TEST(Endings, ComeWithTheLastStepAtTheCallersStride) {
  const auto scenario = compile_vigil();
  const auto task = create(fps_task_destroy, fps_task_create, scenario.get(), nullptr);
  const fps_batch_options options{.seed = 7, .threads = 1};
  const auto batch =
      create(fps_batch_destroy, fps_batch_create, scenario.get(), 2, &options, sizeof options);
  std::array<fps_ending, 4> endings{};
  std::array<uint8_t, 2> terminated{};
  fps_step step{.autoreset = FPS_AUTORESET_SAME_STEP,
                .terminated = terminated.data(),
                .endings = endings.data()};
  EXPECT_EQ(fps_task_step_batch(task.get(), batch.get(), &step, sizeof step, nullptr),
            FPS_ERROR_INPUT);

  step.ending_stride = 2 * sizeof(fps_ending);
  for (const bool ends : {false, true, false}) {
    call(fps_task_step_batch, task.get(), batch.get(), &step, sizeof step);
    EXPECT_EQ(terminated[1] != 0, ends);
    EXPECT_EQ(endings[2].outcome, ends ? 1 : 0);
    EXPECT_EQ(endings[2].seed, ends ? fps_batch_seed(7, 1) : 0);
  }
}

}  // namespace
}  // namespace fpssim::testing
