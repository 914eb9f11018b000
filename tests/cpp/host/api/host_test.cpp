// What an engine uses: its own meshes, the stepper, transforms and snapshots in its own memory.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <string_view>
#include <vector>

#include "support/broken_pipe.hpp"
#include "support/handles.hpp"

namespace fpssim::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::FloatNear;
using ::testing::Pointwise;

constexpr double tick = 1.0 / 60;

// A floor 2 m up, in centimetres along Unity's axes, with a colour after each vertex.
std::shared_ptr<fps_scenario> compile(uint32_t last_index = 3) {
  constexpr std::string_view json = R"({"rules": {"mode": "sandbox"}, "actors": [
      {"archetype": "player", "position": [0, 0, 2], "weapon": {"interval": 0}}]})";
  const std::array<float, 16> vertices{-1000, 200, -2000, 7, 3000,  200, -2000, 7,
                                       3000,  200, 4000,  7, -1000, 200, 4000,  7};
  const std::array<uint32_t, 6> indices{0, 1, 2, 0, 2, last_index};
  const fps_mesh mesh{vertices.data(), indices.data(), 4, 16, 2, 0.01F, FPS_AXES_Y_UP_LEFT};
  const fps_load_options options{.meshes = &mesh, .mesh_stride = sizeof mesh, .mesh_count = 1};
  return create(fps_scenario_destroy, fps_scenario_from_bytes, json.data(), json.size(), nullptr,
                &options, sizeof options);
}

class Host : public ::testing::Test {
 protected:
  fps_frame advance(double seconds, const fps_input& input = {}) {
    fps_frame frame{};
    call(fps_stepper_advance, stepper.get(), world.get(), seconds, &input, sizeof input, nullptr, 1,
         &frame, sizeof frame);
    std::array<fps_event, 64> events{};
    size_t count = 0;
    call(fps_stepper_events, stepper.get(), events.data(), sizeof events[0], events.size(), &count);
    shots += std::ranges::count(events, FPS_EVENT_SHOT, &fps_event::kind);
    return frame;
  }

  fps_actor simulated() const {
    fps_actor actor{};
    call(fps_world_actor, world.get(), 1, &actor, sizeof actor);
    return actor;
  }

  fps_actor drawn() const {
    fps_actor actor{};
    size_t count = 0;
    call(fps_stepper_actors, stepper.get(), world.get(), &actor, sizeof actor, 1, &count);
    return actor;
  }

  fps_transform transform(const fps_actor& actor, uint32_t part, uint32_t axes) const {
    fps_transform out{};
    call(fps_world_transform, world.get(), &actor, sizeof actor, part, axes, &out, sizeof out);
    return out;
  }

  std::shared_ptr<fps_scenario> scenario = compile();
  std::shared_ptr<fps_world> world = create_world(scenario.get());
  std::shared_ptr<fps_stepper> stepper =
      create(fps_stepper_destroy, fps_stepper_create, nullptr, 0);
  ptrdiff_t shots = 0;
};

TEST_F(Host, MeshesComeInItsOwnAxesAndUnits) {
  fps_level_info level{};
  call(fps_scenario_level, scenario.get(), 0, &level, sizeof level);
  // Its X stays, and its Z becomes Y.
  EXPECT_THAT(level.min, Pointwise(DoubleNear(1e-4), {-10.0, -20.0, 2.0}));
  EXPECT_THAT(level.max, Pointwise(DoubleNear(1e-4), {30.0, 40.0, 2.0}));
  EXPECT_THROW(compile(4), std::runtime_error);
}

TEST_F(Host, UnevenFramesAddUpAndEachTurnIsSpentOnce) {
  uint32_t ticks = 0;
  for (int frame = 0; frame < 300; ++frame)
    ticks += advance(frame % 3 == 0 ? 0.042 : 0.004, {.turn_left = 0.25F}).ticks;
  ticks += advance(1.5 * tick).ticks;
  EXPECT_EQ(ticks, 301U);
  EXPECT_NEAR(simulated().yaw, 75, 1e-3);
}

TEST_F(Host, AStallIsNotCaughtUpOn) {
  const fps_frame frame = advance(10);
  EXPECT_EQ(frame.ticks, 15U);
  EXPECT_NEAR(frame.dropped, 10 - 15 * tick, tick);
  EXPECT_LE(advance(tick).ticks, 1U);
}

TEST_F(Host, AFailedRecordingCutsNoFrameShort) {
  open_pipe_and_break_it(
      [&](const std::string& path) { call(fps_world_record, world.get(), path.c_str(), 0); });
  // The first write comes on tick 256.
  for (int frame = 0; frame < 25; ++frame) advance(10 * tick);
  fps_frame frame{};
  EXPECT_EQ(fps_stepper_advance(stepper.get(), world.get(), 10 * tick, nullptr, 0, nullptr, 0,
                                &frame, sizeof frame, nullptr),
            FPS_ERROR_REPLAY);
  EXPECT_EQ(frame.ticks, 10U);
  EXPECT_EQ(advance(10 * tick).ticks, 10U);
}

TEST_F(Host, NoTapIsLostBetweenTicks) {
  for (int tap = 0; tap < 2; ++tap) {
    advance(tick / 10, {.fire = 1});
    advance(tick / 10);
  }
  EXPECT_EQ(shots, 0);
  advance(10 * tick);
  EXPECT_EQ(shots, 2);
}

TEST_F(Host, PosesLieBetweenTicksButNeverAcrossATeleport) {
  for (int frame = 0; frame < 60; ++frame) advance(tick, {.forward = 1});
  EXPECT_NEAR(advance(tick / 4, {.forward = 1, .turn_left = 9}).fraction, 0.25, 1e-3);
  const fps_actor now = simulated();
  EXPECT_NEAR(drawn().position[0], now.position[0] - 0.75 * tick * now.velocity[0], 1e-4);
  EXPECT_NEAR(drawn().yaw, now.yaw + 9, 1e-4);
  const fps_placement away{.position = {-15, 0, 2}};
  call(fps_world_teleport, world.get(), 1, &away, sizeof away);
  EXPECT_NEAR(drawn().position[0], -15, 1e-4);
}

TEST_F(Host, TheCameraTurnsLeftInEveryEnginesAxes) {
  // A Y-up engine's unturned camera has a yaw of 90.
  advance(1.5 * tick, {.turn_left = 180});
  const fps_actor actor = simulated();
  const auto half = static_cast<float>(std::numbers::sqrt2 / 2);
  const fps_transform godot = transform(actor, FPS_PART_CAMERA, FPS_AXES_Y_UP_RIGHT);
  EXPECT_THAT(godot.position, Pointwise(DoubleNear(1e-5), {0.0, actor.eye[2], 0.0}));
  EXPECT_THAT(godot.forward, Pointwise(FloatNear(1e-5F), {-1.0F, 0.0F, 0.0F}));
  EXPECT_THAT(godot.rotation, Pointwise(FloatNear(1e-5F), {0.0F, half, 0.0F, half}));
  EXPECT_THAT(transform(actor, FPS_PART_CAMERA, FPS_AXES_Y_UP_LEFT).rotation,
              Pointwise(FloatNear(1e-5F), {0.0F, -half, 0.0F, half}));
  EXPECT_THAT(transform(actor, FPS_PART_BODY, FPS_AXES_Z_UP_LEFT).right,
              Pointwise(FloatNear(1e-5F), {0.0F, -1.0F, 0.0F}));
}

TEST_F(Host, TheMuzzleIsWhereAShotStarts) {
  advance(1.5 * tick, {.turn_left = 30, .look_up = 20});
  const fps_transform muzzle = transform(simulated(), FPS_PART_MUZZLE, FPS_AXES_Z_UP_RIGHT);
  advance(tick, {.fire = 1});
  fps_event shot{};
  size_t count = 0;
  call(fps_stepper_events, stepper.get(), &shot, sizeof shot, 1, &count);
  ASSERT_EQ(shot.kind, FPS_EVENT_SHOT);
  EXPECT_THAT(muzzle.position, Pointwise(DoubleNear(1e-4), shot.position));
}

TEST_F(Host, ASnapshotFitsItsOwnUnalignedMemory) {
  fps_scenario_info info{};
  call(fps_scenario_get_info, scenario.get(), &info, sizeof info);
  std::vector<char> memory(info.snapshot_bytes + 1);
  const auto restore = [&] {
    return fps_world_restore_from(world.get(), &memory[1], info.snapshot_bytes, nullptr);
  };
  EXPECT_EQ(restore(), FPS_ERROR_INPUT);
  EXPECT_EQ(fps_world_snapshot_into(world.get(), &memory[1], info.snapshot_bytes - 1, nullptr),
            FPS_ERROR_INPUT);
  call(fps_world_snapshot_into, world.get(), &memory[1], info.snapshot_bytes);
  const uint64_t saved = fps_world_hash(world.get());
  advance(0.2, {.forward = 1});
  ASSERT_NE(fps_world_hash(world.get()), saved);
  EXPECT_EQ(restore(), FPS_OK);
  EXPECT_EQ(fps_world_hash(world.get()), saved);
}

}  // namespace
}  // namespace fpssim::testing
