// Frames a second of a game that goes back eight ticks on each, with a recording and without.
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <vector>

#include "support/handles.hpp"

namespace {

using namespace fpssim::testing;

class RollingGame {
 public:
  explicit RollingGame(const fps_scenario* scenario) : world_(create_world(scenario)) {
    fps_scenario_info info{};
    call(fps_scenario_get_info, scenario, &info, sizeof info);
    snapshots_.resize(depth + 1, std::vector<char>(info.snapshot_bytes));
    for (; tick_ < depth; ++tick_) play(tick_);
  }

  fps_world* world() const { return world_.get(); }

  double seconds_for(uint32_t frames) {
    const std::clock_t start = std::clock();
    for (const uint32_t end = tick_ + frames; tick_ < end; ++tick_) {
      const std::vector<char>& saved = snapshot_before(tick_ - depth);
      call(fps_world_restore_from, world(), saved.data(), saved.size());
      for (uint32_t again = tick_ - depth; again <= tick_; ++again) play(again);
    }
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }

 private:
  static constexpr uint32_t depth = 8;

  std::vector<char>& snapshot_before(uint32_t tick) { return snapshots_[tick % snapshots_.size()]; }

  void play(uint32_t tick) {
    std::vector<char>& saved = snapshot_before(tick);
    call(fps_world_snapshot_into, world(), saved.data(), saved.size());
    const fps_input input{.forward = 1, .turn_left = 1, .jump = tick % 90 == 0};
    call(fps_world_step, world(), &input, sizeof input, nullptr, 1, 1);
  }

  std::shared_ptr<fps_world> world_;
  std::vector<std::vector<char>> snapshots_;
  uint32_t tick_ = 0;
};

void print_rates(const char* name) {
  constexpr uint32_t turns = 16;
  constexpr uint32_t frames = 256;
  const auto scenario = create(fps_scenario_destroy, fps_scenario_replace, load(name).get(),
                               R"({"rules": {"mode": "sandbox"}})", nullptr, 0);
  const std::string path = (std::filesystem::temp_directory_path() / "rollback_cost.fpsr").string();
  RollingGame plain(scenario.get());
  RollingGame recorded(scenario.get());
  call(fps_world_record, recorded.world(), path.c_str(), 0);
  double without = 0;
  double with = 0;
  // They take turns, so that a busy machine slows both alike.
  for (uint32_t turn = 0; turn < turns; ++turn) {
    without += plain.seconds_for(frames);
    with += recorded.seconds_for(frames);
  }
  call(fps_world_stop_recording, recorded.world());
  std::filesystem::remove(path);
  std::printf("%s %.0f %.0f\n", name, turns * frames / with, turns * frames / without);
}

}  // namespace

int main() try {
  for (const char* name : {"duel", "arena", "six_a_side"}) print_rates(name);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
