// Runs a network. Sums have a fixed order and no function comes from the C library, so the bits are
// the same everywhere.
#pragma once

#include "runtime/model/policy.hpp"

namespace fpssim {

// `values` has the network's `value_count`, and begins with the observation. The output and the
// memory come out finite.
std::span<const float> run_network(const Network& network, std::span<float> values,
                                   std::span<float> memory);

// To within two roundings. It saturates beyond ±87.
float exponential(float x);

}  // namespace fpssim
