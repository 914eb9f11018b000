// Steps a batch from C, so that bench/batches.py can time it in turn with the same from Python.
#include <numeric>
#include <vector>

#include "support/handles.hpp"

// Resets the batch, and makes `ticks` steps in which each world's one player turns.
extern "C" FPS_API void batch_loop(fps_batch* batch, uint32_t ticks) {
  using fpssim::testing::call;
  std::vector<uint64_t> seeds(fps_batch_worlds(batch));
  std::iota(seeds.begin(), seeds.end(), 0);
  const std::vector<fps_input> inputs(seeds.size(), {.turn_left = 2});
  call(fps_batch_reset, batch, nullptr, seeds.data(), nullptr);
  for (uint32_t tick = 0; tick < ticks; ++tick)
    call(fps_batch_step, batch, inputs.data(), sizeof(fps_input), nullptr, 1);
}

extern "C" FPS_API fps_batch* batch_loop_create(const char* source, uint32_t worlds) {
  using namespace fpssim::testing;
  const fps_batch_options options{.threads = 1};
  fps_batch* batch = nullptr;
  call(fps_batch_create, load(source).get(), worlds, &options, sizeof options, &batch);
  return batch;
}
