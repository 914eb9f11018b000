#include "timing.hpp"

#include <benchmark/benchmark.h>

#include <ctime>

namespace fpssim::bench {
namespace {

double nanoseconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

// The contenders run back to back, so that a busy spell on the machine slows them alike.
void play_round(benchmark::State& state, Contest& contest) {
  const clockid_t clock = contest.wall_clock ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
  for (Contender& contender : contest.contenders) {
    const double start = nanoseconds_on(clock);
    contender.run();
    contender.nanoseconds.push_back((nanoseconds_on(clock) - start) / contender.items);
    state.counters[contender.name] = contender.nanoseconds.back();
  }
}

}  // namespace

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what is registered.
void time_contests(std::span<Contest> contests) {
  for (Contest& contest : contests) {
    const std::string name = contest.work + "/" + contest.subject;
    const auto play = [&contest](benchmark::State& state) {
      while (state.KeepRunning()) play_round(state, contest);
    };
    benchmark::RegisterBenchmark(name.c_str(), play)
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond)
        ->DisplayAggregatesOnly();
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

}  // namespace fpssim::bench
