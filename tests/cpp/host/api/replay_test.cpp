#include <gtest/gtest.h>

#include <filesystem>
#include <vector>

#include "support/handles.hpp"

namespace fpssim::testing {
namespace {

class WatchedReplay : public ::testing::Test {
 protected:
  static int32_t note(void* context, const char* /*stage*/, double fraction) {
    auto& self = *static_cast<WatchedReplay*>(context);
    self.fractions.push_back(fraction);
    return fraction >= self.stop_at ? 1 : 0;
  }

  std::vector<double> fractions;
  double stop_at = 2;
  // 600 ticks, in three chunks.
  std::shared_ptr<fps_replay> plain = create(fps_replay_destroy, fps_replay_load,
                                             FPSSIM_SOURCE_DIR "/tests/corpus/golden/stroll.fpsr");
  std::shared_ptr<fps_replay> watched =
      create(fps_replay_destroy, fps_replay_with_progress, plain.get(), note, this);
  fps_verification result{};
};

TEST_F(WatchedReplay, ReportsEachChunkAndLeavesTheOtherHandleAlone) {
  call(fps_replay_verify, watched.get(), nullptr, &result, sizeof result);
  call(fps_replay_verify, plain.get(), nullptr, &result, sizeof result);
  EXPECT_EQ(fractions, (std::vector{0.0, 1.0 / 3, 2.0 / 3}));
  EXPECT_EQ(result.ok, 1U);
}

TEST_F(WatchedReplay, CanBeCancelledAndThenLeavesNoFile) {
  stop_at = 0;
  EXPECT_EQ(fps_replay_diff(watched.get(), plain.get(), &result, sizeof result, nullptr),
            FPS_ERROR_CANCELLED);
  stop_at = 0.5;
  EXPECT_EQ(fps_replay_verify(watched.get(), nullptr, &result, sizeof result, nullptr),
            FPS_ERROR_CANCELLED);
  const std::string path = ::testing::TempDir() + "cancelled.fpsr";
  EXPECT_EQ(fps_replay_record_again(watched.get(), nullptr, path.c_str(), 0, nullptr),
            FPS_ERROR_CANCELLED);
  EXPECT_FALSE(std::filesystem::exists(path));
}

}  // namespace
}  // namespace fpssim::testing
