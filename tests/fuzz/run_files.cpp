#include <cstdio>
#include <exception>

#include "compiler/support/files.hpp"
#include "support.hpp"

int main(int argc, char** argv) {
  try {
    for (int i = 1; i < argc; ++i) {
      std::fprintf(stderr, "%s\n", argv[i]);
      fpssim::testing::fuzz(fpssim::read_file(argv[i], 1U << 24U));
    }
  } catch (const std::exception& error) {
    fpssim::testing::fail(error.what());
  }
}
