#include <cstdio>
#include <exception>

#include "options.hpp"
#include "rays.hpp"
#include "scores.hpp"
#include "ticks.hpp"
#include "timing.hpp"
#include "walks.hpp"

namespace fpssim::bench {
namespace {

void run(const Options& options) {
  std::vector<Level> levels;
  levels.reserve(options.levels.size());
  for (const LevelFile& file : options.levels) levels.push_back(load_level(file));

  std::vector<Contest> contests{tick_contest("arena"), batch_contest("arena")};
  for (const Level& level : levels) {
    contests.push_back(ray_contest(level));
    contests.push_back(fan_contest(level));
    contests.push_back(image_contest(level));
    contests.push_back(walk_contest(level));
  }
  time_contests(contests);
  print_table(contests);
  if (!options.json_path.empty()) write_json(contests, options.json_path);
}

}  // namespace
}  // namespace fpssim::bench

int main(int argc, char** argv) {
  try {
    fpssim::bench::run(fpssim::bench::read_options(argc, argv));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "fpssim_bench: %s\n", error.what());
    return 2;
  }
}
