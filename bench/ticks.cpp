#include "ticks.hpp"

#include <numeric>

#include "support/handles.hpp"

namespace fpssim::bench {
namespace {

using namespace testing;

constexpr uint64_t games = 4;
constexpr uint32_t ticks_per_game = 3600;
constexpr uint32_t batch_worlds = 1024;
constexpr uint32_t batch_ticks = 120;

// Returns the ticks played: fewer than asked for if the game ends.
uint32_t play(fps_world* world, uint64_t seed, uint32_t ticks) {
  call(fps_world_reset, world, &seed, FPS_ANY_LEVEL);
  for (uint32_t tick = 0; tick < ticks; ++tick) {
    call(fps_world_step, world, nullptr, sizeof(fps_input), nullptr, 0, 1);
  }
  fps_world_info info{};
  call(fps_world_get_info, world, &info, sizeof info);
  return info.tick;
}

void play(fps_batch* batch) {
  std::vector<uint64_t> seeds(batch_worlds);
  std::iota(seeds.begin(), seeds.end(), 0);
  call(fps_batch_reset, batch, nullptr, seeds.data(), nullptr);
  for (uint32_t tick = 0; tick < batch_ticks; ++tick) {
    call(fps_batch_step, batch, nullptr, sizeof(fps_input), nullptr, 1);
  }
}

Contender batch_contender(const char* name, const fps_scenario* scenario, uint32_t threads) {
  const fps_batch_options options{.threads = threads};
  const auto batch =
      create(fps_batch_destroy, fps_batch_create, scenario, batch_worlds, &options, sizeof options);
  play(batch.get());
  std::vector<fps_world_info> worlds(batch_worlds);
  call(fps_batch_get_info, batch.get(), worlds.data(), sizeof(fps_world_info));
  double ticks = 0;
  for (const fps_world_info& world : worlds) ticks += world.tick;
  return {name, [batch] { play(batch.get()); }, ticks, ticks};
}

}  // namespace

Contest tick_contest(const char* source) {
  const auto world = create_world(load(source).get());
  std::vector<uint32_t> lengths;
  for (uint64_t seed = 0; seed < games; ++seed) {
    lengths.push_back(play(world.get(), seed, ticks_per_game));
  }
  const auto run = [world, lengths] {
    for (uint64_t seed = 0; seed < games; ++seed) play(world.get(), seed, lengths[seed]);
  };
  const double ticks = std::accumulate(lengths.begin(), lengths.end(), 0.0);
  return {"tick", source, "ticks", {{"fpssim", run, ticks, ticks}}};
}

Contest batch_contest(const char* source) {
  const auto scenario = load(source);
  return {.work = "batch",
          .subject = source,
          .evidence_unit = "ticks",
          .contenders = {batch_contender("2 threads", scenario.get(), 2),
                         batch_contender("1 thread", scenario.get(), 1)},
          .wall_clock = true};
}

}  // namespace fpssim::bench
