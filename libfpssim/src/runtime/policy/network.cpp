#include "runtime/policy/network.hpp"

#include <algorithm>
#include <bit>

namespace fpssim {
namespace {

// Platforms disagree on the bits of a NaN, so none may reach a state.
float settled(float value) {
  constexpr float most = 1e9F;
  return std::isnan(value) ? 0 : clamp(value, -most, most);
}

float sigmoid(float x) { return 1 / (1 + exponential(-x)); }

// Near zero the series is more exact than a difference from 1.
float hyperbolic_tangent(float x) {
  const float squared = x * x;
  const float series = x + x * squared * (-1.0F / 3 + squared * (2.0F / 15 - squared * 17 / 315));
  return squared < 0.04F ? series : 1 - 2 / (1 + exponential(2 * x));
}

// Each result is summed over the inputs in order, so vectors of any width give the same bits.
void run_dense(const Layer& layer, const float* __restrict in, float* __restrict out) {
  const size_t size = layer.size;
  const float* row = layer.weights.data();
  std::copy_n(row + layer.inputs * size, size, out);
  for (const float input : std::span(in, layer.inputs)) {
    for (size_t i = 0; input != 0 && i < size; ++i) out[i] += input * row[i];
    row += size;
  }
}

void run_layer(const Layer& layer, const float* values, float* out) {
  const float* first = values + layer.first;
  const float* second = values + layer.second;
  const auto each = [&](auto result) {
    for (size_t i = 0; i < layer.size; ++i) out[i] = result(i);
  };
  const size_t run = layer.inputs / layer.size;
  const auto best = [&](size_t i) {
    return std::max_element(first + i * run, first + i * run + run);
  };
  // clang-format off
  switch (layer.kind) {
    using enum LayerKind;
    case constant: return each([&](size_t i) { return layer.weights[i]; });
    case gather:   return each([&](size_t i) { return values[static_cast<size_t>(layer.weights[i])]; });
    case dense:    return run_dense(layer, first, out);
    case add:      return each([&](size_t i) { return first[i] + second[i]; });
    case subtract: return each([&](size_t i) { return first[i] - second[i]; });
    case multiply: return each([&](size_t i) { return first[i] * second[i]; });
    case divide:   return each([&](size_t i) { return first[i] / second[i]; });
    case maximum:  return each([&](size_t i) { return max(first[i], second[i]); });
    case minimum:  return each([&](size_t i) { return min(first[i], second[i]); });
    case relu:     return each([&](size_t i) { return max(first[i], 0); });
    case tanh:     return each([&](size_t i) { return hyperbolic_tangent(first[i]); });
    case sigmoid:  return each([&](size_t i) { return fpssim::sigmoid(first[i]); });
    case exp:      return each([&](size_t i) { return exponential(first[i]); });
    case sqrt:     return each([&](size_t i) { return std::sqrt(first[i]); });
    case largest:  return each([&](size_t i) { return *best(i); });
    case argmax:   return each([&](size_t i) { return static_cast<float>(best(i) - first - i * run); });
  }
  // clang-format on
}

}  // namespace

// exp(x) = 2^n exp(r), with |r| at most half of ln 2, which is split so that n times its first part
// is exact.
float exponential(float x) {
  x = clamp(settled(x), -87, 87);
  const float n = (x * 1.44269504F + 0x1.8p23F) - 0x1.8p23F;
  const float r = (x - n * 0.693359375F) + n * 2.12194440e-4F;
  float sum = 1.0F / 5040;
  for (const float term : {1.0F / 720, 1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F})
    sum = sum * r + term;
  return sum * std::bit_cast<float>(static_cast<uint32_t>(static_cast<int32_t>(n) + 127) << 23U);
}

std::span<const float> run_network(const Network& network, std::span<float> values,
                                   std::span<float> memory) {
  float* out = std::ranges::copy(memory, values.data() + network.observation_size).out;
  for (const Layer& layer : network.layers) {
    run_layer(layer, values.data(), out);
    out += layer.size;
  }
  std::ranges::transform(values.subspan(network.next_memory, memory.size()), memory.data(),
                         settled);
  const std::span<float> output = values.subspan(network.output, network.output_size);
  std::ranges::transform(output, output.data(), settled);
  return output;
}

}  // namespace fpssim
