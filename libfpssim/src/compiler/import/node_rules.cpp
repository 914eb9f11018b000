#include "compiler/import/node_rules.hpp"

#include <algorithm>

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

using Effect = NodeRule::Effect;

constexpr size_t max_offered_bytes = 128;

// Only the latest star ever needs to take more, so the work is at most the product of the lengths.
bool matches(std::string_view pattern, std::string_view name) {
  size_t after_star = 0;
  std::string_view unclaimed;
  for (size_t at = 0; !name.empty() || at < pattern.size();) {
    const bool more = at < pattern.size();
    if (more && pattern[at] == '*') {
      after_star = ++at;
      unclaimed = name;
    } else if (more && !name.empty() && (pattern[at] == '?' || pattern[at] == name[0])) {
      name.remove_prefix(pattern[at++] == '?' ? character_size(name) : 1);
    } else if (unclaimed.empty()) {
      return false;
    } else {
      unclaimed.remove_prefix(character_size(unclaimed));
      name = unclaimed;
      at = after_star;
    }
  }
  return true;
}

std::string without_wildcards(std::string pattern) {
  std::erase_if(pattern, [](char c) { return c == '*' || c == '?'; });
  return pattern;
}

// A whole name beats any pattern, and otherwise the pattern that spells out more wins.
size_t closeness(const NodeRule* rule) {
  const size_t spelled = without_wildcards(rule->pattern).size();
  return spelled == rule->pattern.size() ? SIZE_MAX : spelled;
}

uint32_t closest_layers(const std::vector<const NodeRule*>& rules, std::string_view name) {
  const NodeRule* best = *std::ranges::max_element(rules, {}, closeness);
  for (const NodeRule* rule : rules) {
    if (closeness(rule) != closeness(best) || rule->layers == best->layers) continue;
    throw Error("nodes.layers: " + in_quotes(best->pattern) + " and " + in_quotes(rule->pattern) +
                " fit " + in_quotes(name) + " equally well; make one of them more exact");
  }
  return best->layers;
}

}  // namespace

NodeChooser::NodeChooser(NodeRules rules, uint32_t layers)
    : rules_(std::move(rules)), root_{.layers = layers}, matched_(rules_.size()) {
  for (const NodeRule& rule : rules_) {
    if (rule.effect == Effect::include) root_.included = false;
  }
}

NodeChoice NodeChooser::choose(NodeChoice parent, std::span<const std::string_view> names) {
  if (rules_.empty()) return parent;
  NodeChoice choice = parent;
  std::vector<const NodeRule*> layer_rules;
  for (const std::string_view name : names) {
    if (name.empty()) continue;
    names_.emplace(name.substr(0, max_offered_bytes));
    const std::string folded = lower_case(name);
    for (size_t i = 0; i < rules_.size(); ++i) {
      if (!matches(lower_case(rules_[i].pattern), folded)) continue;
      matched_[i] = true;
      switch (rules_[i].effect) {
        case Effect::include: choice.included = true; break;
        case Effect::exclude: choice.excluded = true; break;
        case Effect::clip: choice.clip = true; break;
        case Effect::layers: layer_rules.push_back(&rules_[i]); break;
      }
    }
  }
  if (!layer_rules.empty() && choice.taken()) choice.layers = closest_layers(layer_rules, names[0]);
  return choice;
}

void NodeChooser::finish(bool took_any) const {
  for (size_t i = 0; i < rules_.size(); ++i) {
    if (matched_[i]) continue;
    const std::vector<std::string_view> known(names_.begin(), names_.end());
    throw Error("nodes: " + in_quotes(rules_[i].pattern) + " matches no name in the file; " +
                suggestion(without_wildcards(rules_[i].pattern), known));
  }
  if (!took_any && !rules_.empty()) throw Error("nodes: the rules leave no triangles");
}

}  // namespace fpssim
