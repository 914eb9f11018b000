#include "options.hpp"

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "compiler/support/error.hpp"

namespace fpssim::bench {
namespace {

void print_usage() {
  std::puts(
      "usage: fpssim_bench [LEVEL_FILE...] [--up y|z] [--scale METRES] [--json FILE]\n"
      "Times rays and character moves on each level, beside Embree and Bullet, and whole ticks.\n"
      "  --up, --scale  how to read the level files; by default as their format says\n"
      "  --json FILE    also writes the results there\n"
      "Google Benchmark's flags work too, such as --benchmark_filter=ray/ and\n"
      "--benchmark_repetitions=N.");
}

UpAxis read_up(const std::string& text) {
  if (text != "y" && text != "z") throw Error("--up must be y or z, not \"" + text + "\"");
  return text == "y" ? UpAxis::y : UpAxis::z;
}

double read_scale(const std::string& text) {
  char* end = nullptr;
  const double scale = std::strtod(text.c_str(), &end);
  if (*end == '\0' && scale > 0 && std::isfinite(scale)) return scale;
  throw Error("--scale must be a positive number, not \"" + text + "\"");
}

// Returns the arguments that it leaves. Our defaults come first, so that the user's override them.
std::vector<std::string> start_google_benchmark(std::span<char*> given) {
  std::string repetitions = "--benchmark_repetitions=25";
  std::string interleaving = "--benchmark_enable_random_interleaving=true";
  std::vector<char*> arguments{given[0], repetitions.data(), interleaving.data()};
  arguments.insert(arguments.end(), given.begin() + 1, given.end());
  auto count = static_cast<int>(arguments.size());
  arguments.push_back(nullptr);
  benchmark::Initialize(&count, arguments.data(), print_usage);
  return {arguments.begin() + 1, arguments.begin() + count};
}

}  // namespace

Options read_options(int argc, char** argv) {
  const std::vector<std::string> words = start_google_benchmark({argv, argv + argc});
  Options options;
  LevelFile frame;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const auto value = [&] {
      if (word + 1 == words.end()) throw Error(*word + " needs a value");
      return *++word;
    };
    if (*word == "--up") {
      frame.up = read_up(value());
    } else if (*word == "--scale") {
      frame.scale = read_scale(value());
    } else if (*word == "--json") {
      options.json_path = value();
    } else if (word->starts_with("-")) {
      throw Error("unknown option " + *word + "; see --help");
    } else {
      options.levels.push_back({*word});
    }
  }
  for (LevelFile& level : options.levels) level = {level.path, frame.up, frame.scale};
  return options;
}

}  // namespace fpssim::bench
