

#include "compiler/scenario/compile.hpp"

#include <nlohmann/json.hpp>

#include "compiler/release.hpp"
#include "compiler/scenario/actors/read_actors.hpp"
#include "compiler/scenario/actors/read_script.hpp"
#include "compiler/scenario/capacities.hpp"
#include "compiler/scenario/document.hpp"
#include "compiler/scenario/level/bake_navmeshes.hpp"
#include "compiler/scenario/level/endless_level.hpp"
#include "compiler/scenario/level/level_imports.hpp"
#include "compiler/scenario/level/level_looks.hpp"
#include "compiler/scenario/level/play_area.hpp"
#include "compiler/scenario/level/read_level_parts.hpp"
#include "compiler/scenario/level/read_looks.hpp"
#include "compiler/scenario/logic/read_logic.hpp"
#include "compiler/scenario/notes.hpp"
#include "compiler/scenario/read_expect.hpp"
#include "compiler/scenario/read_objects.hpp"
#include "compiler/scenario/resolved.hpp"
#include "compiler/scenario/scenario_hash.hpp"
#include "compiler/scenario/task/policy_tasks.hpp"
#include "compiler/scenario/task/read_policy.hpp"
#include "compiler/scenario/task/read_randomization.hpp"
#include "compiler/scenario/task/read_task.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/os.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/parameter_rows.hpp"
#include "runtime/sim/match/game_mode.hpp"

namespace fpssim {
namespace {

using namespace rows;

constexpr int64_t scenario_format = 1;

namespace top_level {
struct Group {
  int32_t tick_rate;
};

constexpr std::array keys{
    custom("$schema", "For editors; ignored.", "text"),
    custom("format", "The version of this format: 1.", "whole"),
    custom("name", "What the scenario is called.", "text"),
    custom("description", "A line about it.", "text"),
    whole(FPSSIM_KEY(tick_rate), 60, 10, 1000, "Ticks in a second."),
    custom("level", "A level, or a list of which a reset picks one. Required.",
           "level | list[level]"),
    custom("archetypes", "Kinds of actor by name.", "map[archetypes.any]"),
    custom("policies", "Trained networks by name, each a file or a bundled policy's name.",
           "map[text | object]"),
    custom("actors", "A list of who is there at the start. Required.", "list[actors]"),
    custom("props", "A list of loose boxes, spheres and cylinders.", "list[props]"),
    custom("platforms", "A list of lifts, doors and moving floors.", "list[platforms]"),
    custom("zones", "A list of volumes that notice actors.", "list[zones]"),
    custom("pickups", "A list of health, armour, ammunition, weapons and power-ups to collect.",
           "list[pickups]"),
    custom("spawners", "A list of sources of further actors.", "list[spawners]"),
    custom("flags", "A list of the teams' flags.", "list[flags]"),
    custom("variables", "Numbers of the scenario's own, for the world, teams and actors.",
           "variables"),
    custom("triggers", "A list of the scenario's own rules.", "list[triggers]"),
    custom("rules", "How the game ends.", "rules"),
    custom("capacity", "The sizes of the state's lists.", "capacity"),
    custom("script", "A list of timed inputs and edits.", "list[script]"),
    custom("task", "How agents see and play it.", "task"),
    custom("expect", "A list of checks for `fpssim test`; no part of the simulation.",
           "list[expect]"),
    custom("test", "How `fpssim test` plays it; no part of the simulation.", "test"),
};

}  // namespace top_level

void check_format(const Node& root) {
  const std::optional<Node> format = root.find("format");
  if (format && format->whole(1, 1e9) > scenario_format) {
    format->fail("this version of fpssim reads format " + std::to_string(scenario_format) +
                 " only; upgrade it");
  }
}

void check_mode_has(const Rules& rules, const char* missing) {
  if (missing == nullptr) return;
  throw Error("rules: the mode " + in_quotes(game_mode_names.at(rules.mode)) + " needs " + missing);
}

void read_rules(const Node& root, Scenario& scenario) {
  scenario.rules = defaults_of(scenario).read<Rules>(rules_table, root.given("rules"));
  scenario.scores_kills = mode_of(scenario.rules).scores_kills;
  check_mode_has(scenario.rules, mode_of(scenario.rules).missing_in_rules(scenario.rules));
}

// Lets the model see the baked levels as they are now.
void show_levels(Scenario& scenario) {
  std::vector<Level> levels;
  levels.reserve(scenario.baked_levels.size());
  for (const BakedLevel& baked : scenario.baked_levels)
    levels.push_back(view_of(baked, scenario.storage));
  scenario.levels = scenario.storage.keep(std::move(levels));
}

// `get_levels` gives at least the geometry of each. `resolved` is empty unless it was stored.
template <class GetLevels>
std::shared_ptr<Scenario> read_scenario(Source source, const Record& resolved,
                                        GetLevels get_levels) {
  auto scenario = std::make_shared<Scenario>();
  scenario->source = std::move(source);
  const Node root(*scenario->source.document);
  check_format(root);
  scenario->tick_rate =
      defaults_of(*scenario).read<top_level::Group>(scenario_table, root).tick_rate;
  scenario->dt = 1.0F / static_cast<float>(scenario->tick_rate);
  const std::vector<LevelEntry> entries = list_levels(root.json());
  if (const auto name = root.given("name")) scenario->name = name->text();
  if (const auto description = root.given("description"))
    scenario->description = description->text();
  read_rules(root, *scenario);
  scenario->given_capacity =
      defaults_of(*scenario).read<Capacity>(capacity_table, root.given("capacity"));

  scenario->is_endless = is_endless(root);
  read_named_policies(root, *scenario);

  const Json built_ins = parse_json(scenario->source.built_ins);
  ProfileReader profiles(Node(built_ins, "built-ins"), root.given("archetypes"), *scenario);
  for (const std::string& name : profiles.names()) profiles.archetype(name);
  read_actors(root.at("actors"), profiles, *scenario);
  note_what_statements_make(root, *scenario);
  read_objects(root, profiles, *scenario);
  for (const std::string& name : profiles.names())
    scenario->archetypes[name] = scenario->profile_list.add(profiles.archetype(name));
  scenario->first_profile =
      scenario->actors.empty() ? scenario->archetypes.at("player") : scenario->actors[0].profile;
  take_resolved_profiles(resolved, *scenario);
  read_script(root.items_of("script"), *scenario);
  scenario->baked_levels = get_levels(entries, *scenario);
  if (scenario->baked_levels.size() != entries.size())
    throw Error("it holds the wrong number of levels");
  const LevelImports imports(entries, *scenario);
  if (const auto rules = root.given("rules"); !rules || !rules->given("gravity"))
    imports.apply_gravity(*scenario);
  for (size_t i = 0; i < entries.size(); ++i) {
    read_level_objects(entries[i].object, imports.nodes()[i], profiles, *scenario,
                       scenario->baked_levels[i]);
    check_mode_has(scenario->rules,
                   mode_of(scenario->rules).missing_in_level(*scenario->baked_levels[i].objects));
    scenario->baked_levels[i].theme = read_theme(entries[i].object);
    scenario->baked_levels[i].description_key = description_key(entries[i]);
  }
  show_levels(*scenario);
  read_logic(root, imports.nodes(), profiles, *scenario);
  if (const auto task = root.given("task"))
    scenario->task.randomization = read_randomization(*task, *scenario, scenario->storage);
  for (const Profile& profile : scenario->profiles) {
    scenario->widest_radius = max(scenario->widest_radius, profile.params.body.radius);
    if (profile.customised)
      scenario->widest_reach = max(scenario->widest_reach, sideways_reach(profile.params.body));
  }
  scenario->notes = likely_mistakes(*scenario);
  plan_state(*scenario, resolved_capacity(resolved, *scenario));
  return scenario;
}

ScenarioPtr completed(const std::shared_ptr<Scenario>& scenario) {
  const std::vector<LevelEntry> entries = list_levels(*scenario->source.document);
  for (size_t i = 0; i < entries.size(); ++i) {
    const Node& level = entries[i].object;
    find_play_components(scenario->baked_levels[i], level.given("grid") || level.given("generate"));
  }
  show_levels(*scenario);
  scenario->task = read_task(*scenario, "", scenario->storage);
  read_policy_tasks(*scenario);
  scenario->hash = hash_scenario(*scenario);
  // Equal scenarios that were stored by different versions may differ in their built-ins, and in
  // the room that they have.
  const std::string_view capacity(reinterpret_cast<const char*>(&scenario->capacity),
                                  sizeof(Capacity));
  scenario->layout_key =
      name_key(release, name_key(capacity, name_key(scenario->source.built_ins, scenario->hash)));
  return scenario;
}

bool is_played_with_flags(const Scenario& scenario) {
  return game_mode_names.at(scenario.rules.mode) == "capture_the_flag";
}

// For each level, what `previous` baked from the same description, or null.
std::vector<const BakedLevel*> earlier_levels(const std::vector<LevelEntry>& entries,
                                              const Scenario& scenario, const Scenario* previous) {
  std::vector<const BakedLevel*> earlier(entries.size());
  if (previous == nullptr) return earlier;
  const std::vector<LevelEntry> before = list_levels(*previous->source.document);
  for (size_t i = 0; i < std::min(entries.size(), before.size()); ++i) {
    // A Quake map's entities depend on the game.
    if (is_played_with_flags(scenario) != is_played_with_flags(*previous) &&
        is_quake_map(entries[i]))
      continue;
    if (before[i].variant == entries[i].variant &&
        before[i].object.json() == entries[i].object.json())
      earlier[i] = &previous->baked_levels[i];
  }
  return earlier;
}

std::shared_ptr<const BakedGeometry> read_geometry(const LevelEntry& entry,
                                                   const Scenario& scenario) {
  std::optional<LevelFile> file = level_file_of(entry.object, scenario.source.folder);
  if (file) file->with_flags = is_played_with_flags(scenario);
  const LevelParts parts = read_level_parts(entry, file);
  const std::shared_ptr<BakedGeometry> geometry = with_error_context(
      entry.object.path(), Fault::scenario, [&] { return bake_geometry(parts); });
  if (file && !entry.object.given("theme")) {
    file->path = os::absolute_path(file->path);
    geometry->looks = std::make_shared<LevelLooks>(std::move(*file));
  }
  return geometry;
}

}  // namespace

constinit const ParamGroup scenario_table{"", top_level::keys};

ScenarioPtr compile(const Source& source, const Scenario* previous, const Progress& progress) {
  // Reading is about a tenth of the work.
  const Progress reading = progress.between(0, 0.1);
  const Progress baking = progress.between(0.1, 1);
  std::vector<const BakedLevel*> earlier;
  const auto read_levels = [&](const std::vector<LevelEntry>& entries, const Scenario& so_far) {
    earlier = earlier_levels(entries, so_far, previous);
    std::vector<BakedLevel> levels(entries.size());
    for (size_t i = 0; i < levels.size(); ++i) {
      reading.part(i, levels.size()).report("level", 0);
      levels[i].geometry =
          earlier[i] != nullptr ? earlier[i]->geometry : read_geometry(entries[i], so_far);
    }
    return levels;
  };
  const std::shared_ptr<Scenario> scenario =
      read_scenario(with_policies_inline(source), {}, read_levels);
  check_expectations(*scenario);
  const std::vector<LevelEntry> entries = list_levels(*scenario->source.document);
  for (size_t i = 0; i < entries.size(); ++i) {
    bake_navmeshes(entries[i].object, *scenario, scenario->baked_levels[i], previous, earlier[i],
                   baking.part(i, entries.size()));
  }
  return completed(scenario);
}

ScenarioPtr compile(Source source, const Record& resolved, std::vector<BakedLevel> levels) {
  return completed(read_scenario(std::move(source), resolved,
                                 [&](const auto&, const auto&) { return std::move(levels); }));
}

}  // namespace fpssim
