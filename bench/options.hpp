#pragma once

#include <string>
#include <vector>

#include "compiler/import/level_file.hpp"

namespace fpssim::bench {

struct Options {
  std::vector<LevelFile> levels;
  std::string json_path;
};

// Hands Google Benchmark its own flags, and exits after --help.
Options read_options(int argc, char** argv);

}  // namespace fpssim::bench
