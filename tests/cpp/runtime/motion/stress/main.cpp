#include <cstdio>
#include <exception>
#include <map>

#include "runtime/motion/stress/stress.hpp"

namespace fpssim::testing {
namespace {

constexpr const char* usage =
    "usage: stress LEVEL [--ticks N] [--seed N] [--scale S] [--trace EPISODE]\n"
    "LEVEL is a level file, \"clutter\" for random levels, or \"furnished\" for those with\n"
    "ladders, water, props and platforms.\n";

using Options = std::map<std::string, double>;

std::optional<Options> read_options(const std::vector<std::string>& words) {
  if (words.size() % 2 == 0 || words[0].starts_with("-")) return std::nullopt;
  Options options{{"--ticks", 1e6}, {"--seed", 0}, {"--scale", -1}, {"--trace", -1}};
  for (size_t i = 1; i < words.size(); i += 2) {
    char* end = nullptr;
    const double value = std::strtod(words[i + 1].c_str(), &end);
    const bool is_valid = *end == 0 && value >= 0 && value < 1e15;
    if (!is_valid || !options.contains(words[i])) return std::nullopt;
    options[words[i]] = value;
  }
  return options;
}

int run(const std::string& name, const Options& options) {
  const auto whole = [&](const char* key) { return static_cast<uint64_t>(options.at(key)); };
  const double scale = options.at("--scale");
  const auto file = [&] {
    return level_from_file(name, scale < 0 ? std::nullopt : std::optional(scale));
  };
  const LevelMaker clutter = name == "clutter"     ? cluttered_level
                             : name == "furnished" ? furnished_level
                                                   : nullptr;
  if (options.at("--trace") >= 0) {
    const uint64_t episode = whole("--trace");
    trace_episode(clutter != nullptr ? clutter(episode / episodes_per_clutter) : file(), episode);
    return 0;
  }

  StressReport report;
  const uint64_t first = whole("--seed") * 10'000'000;
  if (clutter != nullptr) {
    stress_clutter(clutter, first, whole("--ticks"), report);
  } else {
    stress(file(), first, whole("--ticks"), report);
  }
  for (const std::string& fault : report.faults) std::printf("%s\n", fault.c_str());
  const auto percent = [&](uint64_t ticks) { return 100.0 * ticks / report.ticks; };
  std::printf(
      "%s ticks: %.0f%% grounded, %.0f%% climbing, %.0f%% swimming, %.0f%% beside a moving thing\n",
      std::to_string(report.ticks).c_str(), percent(report.grounded_ticks),
      percent(report.climbing_ticks), percent(report.swimming_ticks),
      percent(report.jostled_ticks));
  std::printf("at most %.2f mm inside a surface, %zu violations\n", 1000 * report.deepest,
              report.faults.size());
  return report.faults.empty() ? 0 : 1;
}

}  // namespace
}  // namespace fpssim::testing

int main(int argc, char** argv) try {
  const auto options = fpssim::testing::read_options({argv + 1, argv + argc});
  if (options) return fpssim::testing::run(argv[1], *options);
  std::fputs(fpssim::testing::usage, stderr);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "stress: %s\n", error.what());
  return 2;
}
