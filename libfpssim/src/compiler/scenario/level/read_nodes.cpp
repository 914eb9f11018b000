
#include "compiler/scenario/level/read_nodes.hpp"

#include "compiler/scenario/read_params.hpp"
#include "runtime/schema/parameter_rows.hpp"
#include "runtime/schema/rows/combat_rows.hpp"

namespace fpssim {
namespace {

namespace node_keys {
constexpr std::array keys{
    rows::custom("include", "Names or patterns, with * and ?. Only these nodes are taken.",
                 "text | list[text]"),
    rows::custom("exclude", "Patterns of nodes to leave out, even if they are included.",
                 "text | list[text]"),
    rows::custom("layers", R"(The layers for each pattern, such as {"glass*": 2}.)", "object"),
    rows::custom("clip", "Patterns of nodes that block only bodies, and let shots and sight by.",
                 "text | list[text]"),
};
constexpr Param layers = rows::layers({"layers", 0}, 1, "");
}  // namespace node_keys

void read_node_patterns(const Node& object, std::string_view key, NodeRule::Effect effect,
                        NodeRules& rules) {
  const std::optional<Node> given = object.given(key);
  if (!given) return;
  if (given->is_text()) return rules.push_back({effect, given->text()});
  if (effect == NodeRule::Effect::include && given->size() == 0) {
    given->fail("an empty list takes nothing; leave the key out to take every node");
  }
  for (const Node& item : object.items_of(key)) rules.push_back({effect, item.text()});
}

}  // namespace

constinit const ParamGroup nodes_table{"level.nodes", node_keys::keys};

NodeRules read_nodes(const Node& object) {
  check_keys(object, nodes_table);
  NodeRules rules;
  read_node_patterns(object, "include", NodeRule::Effect::include, rules);
  read_node_patterns(object, "exclude", NodeRule::Effect::exclude, rules);
  read_node_patterns(object, "clip", NodeRule::Effect::clip, rules);
  if (const auto layers = object.given("layers")) {
    for (const std::string& pattern : layers->keys()) {
      rules.push_back({NodeRule::Effect::layers, pattern});
      read_param(layers->at(pattern), node_keys::layers, &rules.back().layers, 1);
    }
  }
  return rules;
}

}  // namespace fpssim
