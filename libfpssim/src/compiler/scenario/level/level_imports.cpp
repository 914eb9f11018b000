#include "compiler/scenario/level/level_imports.hpp"

#include <algorithm>

namespace fpssim {

LevelImports::LevelImports(std::span<const LevelEntry> entries, const Scenario& scenario) {
  documents_.reserve(entries.size());
  for (size_t i = 0; i < entries.size(); ++i) {
    const std::string& text = scenario.baked_levels[i].geometry->objects;
    Json& lists = documents_.emplace_back(text.empty() ? Json::object() : parse_json(text));
    const Node& level = entries[i].object;
    const bool has_own_flags = !scenario.objects.flags.empty() || level.given("flags");
    if (has_own_flags && level.given("file") && lists.is_object()) lists.erase("flags");
    nodes_.emplace_back(lists, level.path() + " (imported)");
  }
}

void LevelImports::apply_gravity(Scenario& scenario) const {
  std::vector<double> scales;
  for (const Node& node : nodes_) {
    const std::optional<Node> scale = node.given("gravity_scale");
    scales.push_back(scale ? scale->number(0, 100) : 1);
  }
  if (std::ranges::count(scales, scales[0]) == std::ssize(scales)) {
    scenario.rules.gravity *= static_cast<float>(scales[0]);
    return;
  }
  const std::string note = "the map's own gravity is left out, since the levels differ in theirs";
  for (size_t i = 0; i < scales.size(); ++i) {
    std::vector<std::string>& notes = scenario.baked_levels[i].notes;
    if (scales[i] != 1 && std::ranges::count(notes, note) == 0) notes.push_back(note);
  }
}

}  // namespace fpssim
