#include "compiler/navbake/components.hpp"

#include <gtest/gtest.h>

#include <bitset>

#include "runtime/math/random.hpp"

namespace fpssim {
namespace {

constexpr uint32_t nodes = 12;

// Warshall's algorithm.
std::array<std::bitset<nodes>, nodes> reach_of(const Graph& graph) {
  std::array<std::bitset<nodes>, nodes> reach;
  for (uint32_t from = 0; from < nodes; ++from) {
    reach[from].set(from);
    for (const uint32_t to : graph[from]) reach[from].set(to);
  }
  for (uint32_t via = 0; via < nodes; ++via) {
    for (std::bitset<nodes>& row : reach) {
      if (row[via]) row |= reach[via];
    }
  }
  return reach;
}

TEST(Circuits, APathStaysInItsCircuitOrGoesDeeper) {
  Random random(1);
  for (uint32_t round = 0; round < 300; ++round) {
    Graph graph(nodes);
    for (uint32_t edge = 0; edge < round % 25; ++edge) {
      const uint32_t from = random.below(nodes);
      graph[from].push_back(random.below(nodes));
    }
    const auto reach = reach_of(graph);
    const std::vector<uint32_t> components = find_components(graph);
    const std::vector<uint32_t> depths = component_depths(graph, components);
    for (uint32_t to = 0; to < nodes; ++to) {
      uint32_t depth = 0;
      for (uint32_t from = 0; from < nodes; ++from) {
        ASSERT_EQ(components[from] == components[to], reach[from][to] && reach[to][from]);
        if (reach[from][to] && !reach[to][from]) depth = std::max(depth, depths[from] + 1);
      }
      ASSERT_EQ(depths[to], depth);
    }
  }
}

}  // namespace
}  // namespace fpssim
