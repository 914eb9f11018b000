// Which named nodes of a file are taken, and how.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fpssim {

struct NodeRule {
  enum class Effect { include, exclude, layers, clip };

  Effect effect;
  std::string pattern;  // * stands for any text and ? for one character, in either case
  uint32_t layers = 0;
};

using NodeRules = std::vector<NodeRule>;

// What the rules make of a node. Its descendants start from the same.
struct NodeChoice {
  bool included = true;
  bool excluded = false;
  bool clip = false;
  uint32_t layers = 1;

  bool taken() const { return included && !excluded; }
};

// Applies the rules to the nodes of one file.
class NodeChooser {
 public:
  NodeChooser(NodeRules rules, uint32_t layers);

  // For what lies under no named node.
  NodeChoice root() const { return root_; }
  // A node may have several names, or none.
  NodeChoice choose(NodeChoice parent, std::span<const std::string_view> names);
  // Once every node has been seen: refuses a pattern that matched none, or rules that left nothing.
  void finish(bool took_any) const;

 private:
  NodeRules rules_;
  NodeChoice root_;
  std::vector<bool> matched_;
  std::set<std::string> names_;
};

}  // namespace fpssim
