#include "model/compile.hpp"

#include <nlohmann/json.hpp>

#include "io/error.hpp"
#include "model/bake_navmeshes.hpp"
#include "model/capacities.hpp"
#include "model/document.hpp"
#include "model/model_hash.hpp"
#include "model/play_area.hpp"
#include "model/read_actors.hpp"
#include "model/read_expect.hpp"
#include "model/read_level_parts.hpp"
#include "model/read_objects.hpp"
#include "model/read_params.hpp"
#include "model/read_script.hpp"
#include "model/read_task.hpp"
#include "model/read_variety.hpp"
#include "model/resolved.hpp"
#include "schema/parameter_rows.hpp"
#include "schema/release.hpp"

namespace fpssim {
namespace {

using namespace rows;

constexpr int64_t scenario_format = 1;

namespace scenario {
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
    custom("actors", "A list of who is there at the start. Required.", "list[actors]"),
    custom("props", "A list of loose boxes, spheres and cylinders.", "list[props]"),
    custom("platforms", "A list of lifts, doors and moving floors.", "list[platforms]"),
    custom("zones", "A list of volumes that notice actors.", "list[zones]"),
    custom("pickups", "A list of health, ammunition and weapons to collect.", "list[pickups]"),
    custom("spawners", "A list of sources of further actors.", "list[spawners]"),
    custom("rules", "How the game ends.", "rules"),
    custom("capacity", "The sizes of the state's lists.", "capacity"),
    custom("script", "A list of timed inputs.", "list[script]"),
    custom("task", "How agents see and play it.", "task"),
    custom("expect", "A list of checks for `fpssim test`; no part of the simulation.",
           "list[expect]"),
    custom("test", "How `fpssim test` plays it; no part of the simulation.", "test"),
};

}  // namespace scenario

void check_format(const Node& root) {
  const std::optional<Node> format = root.find("format");
  if (format && format->whole(1, 1e9) > scenario_format) {
    format->fail("this version of fpssim reads format " + std::to_string(scenario_format) +
                 " only; upgrade it");
  }
}

void read_rules(const Node& root, Model& model) {
  const std::optional<Node> object = root.given("rules");
  const Rules rules = model.rules = defaults_of(model).read<Rules>(rules_table, object);
  if (rules.mode == GameMode::survive && rules.time_limit == never) {
    object->fail(R"(the mode "survive" needs a time_limit)");
  }
  if (rules.mode == GameMode::deathmatch && rules.time_limit == never && rules.score_limit < 0) {
    object->fail(R"(the mode "deathmatch" needs a score_limit or a time_limit)");
  }
}

// `get_levels` gives at least the geometry of each. `resolved` is empty unless it was stored.
template <class GetLevels>
std::shared_ptr<Model> read_model(Source source, const Record& resolved, GetLevels get_levels) {
  auto model = std::make_shared<Model>();
  model->source = std::move(source);
  const Node root(*model->source.document);
  check_format(root);
  model->tick_rate = defaults_of(*model).read<scenario::Group>(scenario_table, root).tick_rate;
  model->dt = 1.0F / static_cast<float>(model->tick_rate);
  const std::vector<LevelEntry> entries = list_levels(root.json());
  if (const auto name = root.given("name")) model->name = name->text();
  if (const auto description = root.given("description")) model->description = description->text();
  read_rules(root, *model);
  model->given_capacity =
      defaults_of(*model).read<Capacity>(capacity_table, root.given("capacity"));

  const Json built_ins = parse_json(model->source.built_ins);
  ProfileReader profiles(Node(built_ins, "built-ins"), root.given("archetypes"), *model);
  for (const std::string& name : profiles.names()) profiles.archetype(name);
  read_actors(root.at("actors"), profiles, *model);
  read_objects(root, profiles, *model);
  for (const std::string& name : profiles.names()) {
    model->archetypes[name] = static_cast<uint32_t>(model->profiles.size());
    model->profiles.push_back(profiles.archetype(name));
  }
  take_resolved_profiles(resolved, *model);
  read_script(root.items_of("script"), *model);
  model->levels = get_levels(entries, model->source.folder);
  if (model->levels.size() != entries.size()) throw Error("it holds the wrong number of levels");
  for (size_t i = 0; i < entries.size(); ++i) {
    read_level_objects(entries[i].object, profiles, *model, model->levels[i]);
    model->levels[i].description_key = description_key(entries[i]);
  }
  if (const auto task = root.given("task")) model->task.variety = read_variety(*task, *model);
  for (const Profile& profile : model->profiles) {
    model->widest_radius = max(model->widest_radius, profile.params.body.radius);
    if (profile.customised)
      model->widest_reach = max(model->widest_reach, sideways_reach(profile.params.body));
  }
  plan_state(*model, resolved_capacity(resolved, *model));
  return model;
}

ModelPtr completed(const std::shared_ptr<Model>& model) {
  const std::vector<LevelEntry> entries = list_levels(*model->source.document);
  for (size_t i = 0; i < entries.size(); ++i) {
    const Node& level = entries[i].object;
    find_play_circuits(model->levels[i], level.given("grid") || level.given("generate"));
  }
  model->task = read_task(*model, "");
  model->hash = hash_model(*model);
  // Equal scenarios that were stored by different versions may differ in their built-ins, and in
  // the room that they have.
  const std::string_view capacity(reinterpret_cast<const char*>(&model->capacity),
                                  sizeof(Capacity));
  model->layout_key =
      name_key(release, name_key(capacity, name_key(model->source.built_ins, model->hash)));
  return model;
}

// For each level, what `previous` baked from the same description, or null.
std::vector<const Level*> earlier_levels(const std::vector<LevelEntry>& entries,
                                         const Model* previous) {
  std::vector<const Level*> earlier(entries.size());
  if (previous == nullptr) return earlier;
  const std::vector<LevelEntry> before = list_levels(*previous->source.document);
  for (size_t i = 0; i < std::min(entries.size(), before.size()); ++i) {
    if (before[i].variant == entries[i].variant &&
        before[i].object.json() == entries[i].object.json())
      earlier[i] = &previous->levels[i];
  }
  return earlier;
}

std::shared_ptr<const Geometry> read_geometry(const LevelEntry& entry, const std::string& folder) {
  const LevelParts parts = read_level_parts(entry, folder);
  return concerning(entry.object.path(), Fault::scenario, [&] { return bake_geometry(parts); });
}

}  // namespace

constinit const ParamGroup scenario_table{"", scenario::keys};

ModelPtr compile(Source source, const Model* previous, const Progress& progress) {
  // Reading is about a tenth of the work.
  const Progress reading = progress.between(0, 0.1);
  const Progress baking = progress.between(0.1, 1);
  std::vector<const Level*> earlier;
  const auto read_levels = [&](const std::vector<LevelEntry>& entries, const std::string& folder) {
    earlier = earlier_levels(entries, previous);
    std::vector<Level> levels(entries.size());
    for (size_t i = 0; i < levels.size(); ++i) {
      reading.part(i, levels.size()).report("level", 0);
      levels[i].geometry =
          earlier[i] != nullptr ? earlier[i]->geometry : read_geometry(entries[i], folder);
    }
    return levels;
  };
  const std::shared_ptr<Model> model = read_model(std::move(source), {}, read_levels);
  check_expectations(Node(*model->source.document));
  const std::vector<LevelEntry> entries = list_levels(*model->source.document);
  for (size_t i = 0; i < entries.size(); ++i) {
    bake_navmeshes(entries[i].object, *model, model->levels[i], earlier[i],
                   baking.part(i, entries.size()));
  }
  return completed(model);
}

ModelPtr compile(Source source, const Record& resolved, std::vector<Level> levels) {
  return completed(read_model(std::move(source), resolved,
                              [&](const auto&, const auto&) { return std::move(levels); }));
}

}  // namespace fpssim
