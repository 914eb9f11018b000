// What the C header promises a host: no allocation in a step, its own memory, older structs, and
// the same bits whatever its floating-point mode.
#include <gmock/gmock.h>

#include <atomic>
#include <cfenv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <thread>

#include "fpssim/fpssim.h"

namespace {

std::atomic<size_t> allocations = 0;

}  // namespace

// The sanitizers bring their own malloc. Otherwise this one also sees every new, Detour's included.
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif
#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && \
    !defined(SANITIZED)
constexpr bool counts_allocations = true;
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): glibc's own names
extern "C" {
void* __libc_malloc(size_t);
void* __libc_calloc(size_t, size_t);
void* __libc_realloc(void*, size_t);
void* __libc_memalign(size_t, size_t);
FPS_API void* malloc(size_t size) noexcept { return ++allocations, __libc_malloc(size); }
FPS_API void* calloc(size_t count, size_t size) noexcept {
  return ++allocations, __libc_calloc(count, size);
}
FPS_API void* realloc(void* old, size_t size) noexcept {
  return ++allocations, __libc_realloc(old, size);
}
FPS_API void* aligned_alloc(size_t align, size_t size) noexcept {
  return ++allocations, __libc_memalign(align, size);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#else
constexpr bool counts_allocations = false;
#endif

namespace {

using ::testing::HasSubstr;
using Scenario = std::unique_ptr<fps_scenario, decltype(&fps_scenario_destroy)>;
using World = std::unique_ptr<fps_world, decltype(&fps_world_destroy)>;
using Batch = std::unique_ptr<fps_batch, decltype(&fps_batch_destroy)>;

Scenario load(const char* name) {
  fps_scenario* scenario = nullptr;
  fps_error error{};
  EXPECT_EQ(fps_scenario_load(name, nullptr, 0, &scenario, &error), FPS_OK) << error.message;
  return {scenario, fps_scenario_destroy};
}

World start(const Scenario& scenario, const fps_world_options& options = {}) {
  fps_world* world = nullptr;
  EXPECT_EQ(fps_world_create(scenario.get(), &options, sizeof options, &world, nullptr), FPS_OK);
  return {world, fps_world_destroy};
}

Batch start_batch(const Scenario& scenario, uint32_t worlds, uint32_t threads) {
  const fps_batch_options options{.seed = 5, .threads = threads};
  fps_batch* batch = nullptr;
  EXPECT_EQ(fps_batch_create(scenario.get(), worlds, &options, sizeof options, &batch, nullptr),
            FPS_OK);
  return {batch, fps_batch_destroy};
}

fps_status play(const World& world, uint32_t ticks) {
  return fps_world_step(world.get(), nullptr, 0, nullptr, 0, ticks, nullptr);
}

TEST(Step, CallsNeitherNewNorMalloc) {
  if (!counts_allocations) GTEST_SKIP() << "malloc cannot be replaced in this build";
  size_t events = 0;
  for (size_t i = 0; const char* name = fps_bundled_scenario(i); ++i) {
    const size_t at_start = allocations;
    const Scenario scenario = load(name);
    const World world = start(scenario);
    const Batch batch = start_batch(scenario, 2, 1);
    ASSERT_EQ(fps_world_set(world.get(), 1, "movement.jump_speed", "5", nullptr), FPS_OK);
    ASSERT_GT(allocations, at_start) << "the counter sees nothing";

    const size_t before = allocations;
    for (int tick = 0; tick < 2400; ++tick) {
      play(world, 1);
      fps_batch_step(batch.get(), nullptr, 0, nullptr, 1, nullptr);
      size_t count = 0;
      fps_world_events(world.get(), nullptr, 0, 0, &count, nullptr);
      events += count;
    }
    const size_t after = allocations;
    EXPECT_EQ(after, before) << name;
  }
  EXPECT_GT(events, 1000U) << "nothing happens";
}

TEST(Step, AllocatesNothingForTriggers) {
  if (!counts_allocations) GTEST_SKIP() << "malloc cannot be replaced in this build";
  const std::string json = R"json({
      "level": {"boxes": [{"min": [-20, -20, -1], "max": [20, 20, 0]}]},
      "actors": [{"name": "hero", "archetype": "player"},
                 {"name": "guard", "archetype": "robot", "position": [9, 0, 0]}],
      "rules": {"mode": "sandbox"}, "variables": {"world": {"done": 0}, "actor": {"keys": 0}},
      "props": [{"name": "crate", "position": [0, 5, 0]}],
      "triggers": [
        {"on": "tick", "every": 0.1, "for_each": "actor", "do": "actor.keys += random()"},
        {"on": "tick", "every": 0.5, "do": [
          "respawn('hero')", "spawn('robot', 'random', name='late')", "signal('bell', 'hero')",
          "give('hero', 'shotgun')", "set('hero', 'movement.walk_speed', 3)",
          "spawn_object('crate', [5, 5, 0])", "order('guard', 'go_to', [9, 9 * random(), 0])"]},
        {"on": "signal", "delay": 0.2, "do": [
          "remove('late')", "remove('crate#1')", "reward(actor, 'rung')", "done += 1",
          "done /= 0"]}]})json";
  fps_scenario* made = nullptr;
  fps_error error{};
  ASSERT_EQ(fps_scenario_from_bytes(json.data(), json.size(), nullptr, nullptr, 0, &made, &error),
            FPS_OK)
      << error.message;
  const World world = start({made, fps_scenario_destroy});
  const size_t before = allocations;
  for (int tick = 0; tick < 600; ++tick) play(world, 1);
  const size_t after = allocations;
  EXPECT_EQ(after, before);
  double done = 0;
  ASSERT_EQ(fps_world_evaluate(world.get(), "done", &done, nullptr), FPS_OK);
  EXPECT_GE(done, 19) << "the triggers did not run to their ends";
}

TEST(Step, IgnoresAndKeepsTheHostsRoundingMode) {
  const World plain = start(load("arena"));
  play(plain, 600);
  std::fesetround(FE_DOWNWARD);
  const World rounded = start(load("arena"));
  play(rounded, 600);
  const int mode = std::fegetround();
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(mode, FE_DOWNWARD);
  EXPECT_EQ(fps_world_hash(rounded.get()), fps_world_hash(plain.get()));
}

TEST(Structs, CrossWithTheCallersOwnSize) {
  const World world = start(load("arena"));
  struct {
    fps_actor actor;
    uint64_t newer_field;
  } longer{{}, 7};
  ASSERT_EQ(fps_world_actor(world.get(), 1, &longer.actor, sizeof longer, nullptr), FPS_OK);
  EXPECT_EQ(longer.actor.id, 1U);
  EXPECT_EQ(longer.newer_field, 0U);

  fps_actor shorter{.id = 99};
  ASSERT_EQ(fps_world_actor(world.get(), 1, &shorter, offsetof(fps_actor, id), nullptr), FPS_OK);
  EXPECT_EQ(shorter.position[0], -17);
  EXPECT_EQ(shorter.id, 99U);

  // The jump lies beyond what this caller knows of an input.
  const fps_input input{.forward = 1, .jump = 1};
  ASSERT_EQ(
      fps_world_step(world.get(), &input, offsetof(fps_input, use_aim), nullptr, 1, 5, nullptr),
      FPS_OK);
  fps_world_actor(world.get(), 1, &shorter, sizeof shorter, nullptr);
  EXPECT_GT(shorter.position[0], -17);
  EXPECT_TRUE(shorter.grounded);
}

TEST(Arguments, AreRefusedWithAMessageAndChangeNothing) {
  const World world = start(load("arena"));
  const uint64_t before = fps_world_hash(world.get());
  fps_error error{};
  EXPECT_EQ(fps_world_step(nullptr, nullptr, 0, nullptr, 0, 1, &error), FPS_ERROR_INPUT);
  EXPECT_THAT(error.message, HasSubstr("world must not be NULL"));
  const fps_input input{.right = NAN};
  EXPECT_EQ(fps_world_step(world.get(), &input, sizeof input, nullptr, 1, 1, &error),
            FPS_ERROR_INPUT);
  EXPECT_THAT(error.message, HasSubstr("right"));
  EXPECT_EQ(fps_world_step(world.get(), &input, 0, nullptr, 1, 1, &error), FPS_ERROR_INPUT);
  EXPECT_THAT(error.message, HasSubstr("stride"));
  EXPECT_EQ(fps_world_reset(world.get(), nullptr, 3, nullptr), FPS_ERROR_INPUT);
  EXPECT_EQ(fps_world_hash(world.get()), before);
}

TEST(Batch, CanBeSteppedByTheHostsOwnThreads) {
  const Scenario scenario = load("arena");
  const Batch own = start_batch(scenario, 6, 2);
  const Batch pooled = start_batch(scenario, 6, 2);
  std::thread other(
      [&] { fps_batch_step_range(own.get(), 1, 4, 2, nullptr, 0, nullptr, 300, nullptr); });
  EXPECT_EQ(fps_batch_step_range(own.get(), 0, 0, 4, nullptr, 0, nullptr, 300, nullptr), FPS_OK);
  other.join();
  fps_batch_step(pooled.get(), nullptr, 0, nullptr, 300, nullptr);
  std::vector<uint64_t> expected(6);
  std::vector<uint64_t> actual(6);
  fps_batch_hashes(pooled.get(), expected.data(), nullptr);
  fps_batch_hashes(own.get(), actual.data(), nullptr);
  EXPECT_EQ(actual, expected);
  EXPECT_NE(actual[0], actual[1]);
}

}  // namespace
