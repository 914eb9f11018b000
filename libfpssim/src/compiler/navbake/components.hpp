// The strongly connected parts of a directed graph.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace fpssim {

// For each node, the nodes that it leads to.
using Graph = std::vector<std::vector<uint32_t>>;

// For each node, the first of `order` that it can reach. `order` holds every node.
std::vector<uint32_t> first_reached(const Graph& graph, std::span<const uint32_t> order);

// For each node, one that stands for all those that it can both reach and be reached from.
std::vector<uint32_t> find_components(const Graph& graph);

// For each node, the most components that a path can pass through before it comes to that node's.
std::vector<uint32_t> component_depths(const Graph& graph, std::span<const uint32_t> component_of);

}  // namespace fpssim
