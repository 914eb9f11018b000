#include "compiler/navbake/components.hpp"

#include <algorithm>
#include <limits>

namespace fpssim {
namespace {

// The order in which a depth-first search is done with the nodes.
std::vector<uint32_t> finishing_order(const Graph& graph) {
  std::vector<uint32_t> order;
  std::vector<bool> is_seen(graph.size());
  std::vector<std::pair<uint32_t, size_t>> path;  // nodes, and how many edges each has tried
  for (uint32_t root = 0; root < graph.size(); ++root) {
    if (!is_seen[root]) path.emplace_back(root, 0);
    while (!path.empty()) {
      auto& [node, tried] = path.back();
      is_seen[node] = true;
      if (tried == graph[node].size()) {
        order.push_back(node);
        path.pop_back();
      } else if (const uint32_t next = graph[node][tried++]; !is_seen[next]) {
        path.emplace_back(next, 0);
      }
    }
  }
  return order;
}

}  // namespace

std::vector<uint32_t> first_reached(const Graph& graph, std::span<const uint32_t> order) {
  constexpr uint32_t none = std::numeric_limits<uint32_t>::max();
  Graph reversed(graph.size());
  for (uint32_t node = 0; node < graph.size(); ++node) {
    for (const uint32_t next : graph[node]) reversed[next].push_back(node);
  }
  std::vector<uint32_t> reached(graph.size(), none);
  std::vector<uint32_t> pending;
  for (const uint32_t goal : order) {
    pending.push_back(goal);
    while (!pending.empty()) {
      const uint32_t node = pending.back();
      pending.pop_back();
      if (reached[node] != none) continue;
      reached[node] = goal;
      pending.insert(pending.end(), reversed[node].begin(), reversed[node].end());
    }
  }
  return reached;
}

// Kosaraju's algorithm.
std::vector<uint32_t> find_components(const Graph& graph) {
  std::vector<uint32_t> order = finishing_order(graph);
  std::ranges::reverse(order);
  return first_reached(graph, order);
}

std::vector<uint32_t> component_depths(const Graph& graph, std::span<const uint32_t> component_of) {
  Graph between(graph.size());
  for (uint32_t node = 0; node < graph.size(); ++node) {
    for (const uint32_t next : graph[node]) {
      if (component_of[next] != component_of[node])
        between[component_of[next]].push_back(component_of[node]);
    }
  }
  // The edges are reversed, so a component is finished after all that lead to it.
  std::vector<uint32_t> depths(graph.size());
  for (const uint32_t component : finishing_order(between)) {
    for (const uint32_t before : between[component])
      depths[component] = std::max(depths[component], depths[before] + 1);
  }
  for (uint32_t node = 0; node < graph.size(); ++node) depths[node] = depths[component_of[node]];
  return depths;
}

}  // namespace fpssim
