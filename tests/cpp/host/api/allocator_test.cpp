#include <gtest/gtest.h>

#include <vector>

#include "support/handles.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace fpssim::testing {
namespace {

// Hands out one block piece by piece, and refuses once `allowed` calls are used up.
struct Pool {
  static void* allocate(void* context, size_t size, size_t alignment) {
    Pool& self = *static_cast<Pool*>(context);
    EXPECT_EQ(size % alignment, 0U);
    if (self.allowed-- <= 0 || std::align(alignment, size, self.next, self.left) == nullptr)
      return nullptr;
    self.held += size;
    self.left -= size;
    return std::exchange(self.next, static_cast<char*>(self.next) + size);
  }
  static void release(void* context, void* /*memory*/, size_t size) {
    static_cast<Pool*>(context)->held -= size;
  }

  fps_status create(const fps_scenario* scenario, fps_world*& world) {
    const fps_world_options options{0, {allocate, release, this}};
    return fps_world_create(scenario, &options, sizeof options, &world, nullptr);
  }

  int allowed = 1000;
  std::vector<char> block = std::vector<char>(size_t{1} << 22U);
  void* next = block.data();
  size_t left = block.size();
  size_t held = 0;
};

TEST(Allocator, GetsBackAllThatAWorldAndItsCloneTook) {
  const auto scenario = load("arena");
  Pool pool;
  fps_world* world = nullptr;
  ASSERT_EQ(pool.create(scenario.get(), world), FPS_OK);
  const size_t one = pool.held;
  auto clone = create(fps_world_destroy, fps_world_clone, world);
  EXPECT_EQ(pool.held, 2 * one);
  call(fps_world_step, world, nullptr, 0, nullptr, 0, 600);
  const auto plain = create_world(scenario.get());
  call(fps_world_step, plain.get(), nullptr, 0, nullptr, 0, 600);
  EXPECT_EQ(fps_world_hash(world), fps_world_hash(plain.get()));
  fps_world_destroy(world);
  clone.reset();
  EXPECT_EQ(pool.held, 0U);
}

TEST(Allocator, MayRefuseAnyCall) {
  const auto scenario = load("duel");
  fps_world* world = nullptr;
  int allowed = 0;
  for (;; ++allowed) {
    Pool pool{allowed};
    const fps_status status = pool.create(scenario.get(), world);
    fps_world_destroy(world);
    ASSERT_EQ(pool.held, 0U);
    if (status == FPS_OK) break;
    ASSERT_EQ(status, FPS_ERROR_MEMORY);
  }
  EXPECT_GT(allowed, 10);
}

#ifdef __GLIBC__
TEST(Allocator, LeavesTheHeapOnlyDetoursNodes) {
  const auto scenario = load("arena");
  fps_level_info level{};
  call(fps_scenario_level, scenario.get(), 0, &level, sizeof level);
  const auto heap_bytes = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  Pool pool;
  fps_world* world = nullptr;
  const size_t before = heap_bytes();
  ASSERT_EQ(pool.create(scenario.get(), world), FPS_OK);
  EXPECT_LE(heap_bytes(), before + 4096 + size_t{48} * level.navmesh_polygons);
  RecordProperty("heap", static_cast<int>(heap_bytes() - before));
  RecordProperty("pool", static_cast<int>(pool.held));
  fps_world_destroy(world);
}
#endif

}  // namespace
}  // namespace fpssim::testing
