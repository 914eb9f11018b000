// A trained network, with the task that it was trained for.
#pragma once

#include "runtime/model/task.hpp"

namespace fpssim {

enum class LayerKind : int32_t {
  constant,  // its weights
  gather,    // the values at the places that its weights give
  dense,     // a matrix with a row for each input, and then a row of biases
  add,
  subtract,
  multiply,
  divide,
  maximum,
  minimum,
  relu,
  tanh,
  sigmoid,
  exp,
  sqrt,
  largest,  // of each run of inputs / size values
  argmax,   // the place of that in its run
};

// A network works on one row of values: the observation, the memory, and then each layer's results.
struct Layer {
  LayerKind kind{};
  uint32_t first = 0;   // where its inputs begin
  uint32_t second = 0;  // likewise, if it has two
  uint32_t inputs = 0;
  uint32_t size = 0;
  std::span<const float> weights;
};

struct Network {
  uint32_t observation_size = 0;
  uint32_t memory_size = 0;
  uint32_t output_size = 0;
  uint32_t output = 0;       // where that begins
  uint32_t next_memory = 0;  // likewise
  uint32_t value_count = 0;
  std::span<const Layer> layers;
};

struct Policy {
  std::string_view name;  // empty unless it is one of the scenario's `policies`
  uint32_t key = 0;       // stands for it in a state; above 1
  uint64_t hash = 0;      // of all that its file holds
  Network network;
  bool samples = false;  // it draws choices by their scores, in place of taking the best
  TaskSpec task;
  // Observes, runs the network and updates the memory. It belongs to a later folder than the tick.
  Command (*decide)(const SimView& sim, uint32_t slot, const Policy& policy,
                    std::span<float> memory) = nullptr;
};

}  // namespace fpssim
