
#include "compiler/scenario/level/read_level_parts.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/import/importers.hpp"
#include "compiler/scenario/level/read_generate.hpp"
#include "compiler/scenario/level/read_grid.hpp"
#include "compiler/scenario/level/read_nodes.hpp"
#include "compiler/scenario/level/read_shapes.hpp"
#include "compiler/scenario/read_params.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/paths.hpp"
#include "runtime/schema/name_key.hpp"
#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;

namespace level_keys {
struct Group {
  int32_t up;
  double scale;
  uint32_t layers;
  bool entities;
};

constexpr std::array keys{
    custom("file", "An .obj, .gltf, .glb, .bsp, .pk3 or .map file, relative to the scenario.",
           "text"),
    choice(FPSSIM_KEY(up), null, up_axes,
           "Which of the file's axes is up: by default y, or z for Quake formats."),
    precise(FPSSIM_KEY(scale), null, 1e-6, 1e6, "",
            "Metres in one of the file's units: by default 1, or 1/32 for Quake formats."),
    layers(FPSSIM_KEY(layers), 1, "The layers that the file is on."),
    custom("map", "Which map of a .pk3 to load, if it holds several.", "text"),
    flag(FPSSIM_KEY(entities), true,
         "Whether a Quake map's doors, lifts, triggers and items are taken."),
    custom("nodes", "Picks the nodes of a glTF file, or the objects of an OBJ file, by name.",
           "level.nodes"),
    custom("boxes", "A list of solid boxes.", "list[level.boxes]"),
    custom("ramps", "A list of wedges.", "list[level.ramps]"),
    custom("stairs", "A list of flights of equal steps.", "list[level.stairs]"),
    custom("meshes", "A list of triangle meshes.", "list[level.meshes]"),
    custom("grid", "A floor plan as rows of text.", "list[text] | level.grid"),
    custom("generate", "A seeded maze, set of rooms or arena.", "level.generate"),
    custom("spawns", R"(A list of points for "position": "spawn".)", "list[point | level.spawns]"),
    custom("flags", "As the scenario's, but on this level alone.", "list[flags]"),
    custom("platforms", "As the scenario's, but on this level alone.", "list[platforms]"),
    custom("zones", "As the scenario's, but on this level alone.", "list[zones]"),
    custom("pickups", "As the scenario's, but on this level alone.", "list[pickups]"),
    custom("theme",
           R"(For cameras: by default the file's own looks, or "base". "random" follows the seed.)",
           "'base' | 'castle' | 'town' | 'desert' | 'ice' | 'factory' | 'random'"),
    custom("navmesh", "Bake settings, or false for none.", "flag | level.navmesh"),
};
}  // namespace level_keys

namespace spawn_point {
using Group = SpawnPoint;
constexpr std::array keys{
    required(point(FPSSIM_KEY(position), "Where the feet go.")),
    real(FPSSIM_KEY(yaw), 0, -1e6, 1e6, "degrees", "The way that the actor faces."),
    whole(FPSSIM_KEY(team), null, 0, 1e9, "The only team that uses it; null for any."),
};
}  // namespace spawn_point

Json without_colors(Json shapes) {
  if (!shapes.is_array()) return shapes;
  for (Json& shape : shapes) {
    if (shape.is_object()) shape.erase("color");
  }
  return shapes;
}

}  // namespace

constinit const ParamGroup level_table{"level", level_keys::keys};
constinit const ParamGroup spawn_table{"level.spawns", spawn_point::keys};

std::vector<LevelEntry> list_levels(const Json& document) {
  const Node levels = Node(document).at("level");
  const std::string expected = "a level, or a list of 1 to " + std::to_string(max_levels);
  std::vector<LevelEntry> entries;
  for (size_t i = 0; i < (levels.is_list() ? levels.size() : 1); ++i) {
    const Node object = levels.is_list() ? levels.item(i) : levels;
    const std::optional<Node> generate = object.given("generate");
    const uint32_t count = generate ? generated_count(*generate) : 1;
    if (entries.size() + count > max_levels) levels.fail_expecting(expected);
    for (uint32_t variant = 0; variant < count; ++variant) entries.push_back({object, variant});
  }
  if (entries.empty()) levels.fail_expecting(expected);
  return entries;
}

uint64_t description_key(const LevelEntry& entry) {
  constexpr std::array<std::string_view, 7> others{"flags", "navmesh", "spawns", "platforms",
                                                   "zones", "pickups", "theme"};
  uint64_t hash = entry.variant;
  for (const std::string& key : entry.object.keys()) {
    const std::optional<Node> value = entry.object.given(key);
    if (!value || std::ranges::find(others, key) != others.end()) continue;
    const std::string text = key == "file" ? as_text(as_path(value->text()).filename())
                                           : without_colors(value->json()).dump();
    hash = name_key(text, name_key(key, hash));
  }
  return hash;
}

std::optional<LevelFile> level_file_of(const Node& level, const std::string& folder) {
  const auto given = read_group<level_keys::Group>(level, level_table, 1);
  const std::optional<Node> name = level.given("file");
  if (!name) {
    for (const std::string_view key : {"up", "scale", "layers", "map", "entities", "nodes"}) {
      if (const auto stray = level.given(key)) stray->fail(R"(this goes with "file")");
    }
    return std::nullopt;
  }
  LevelFile file{
      .path = path_in(folder, name->text()), .layers = given.layers, .entities = given.entities};
  if (given.up >= 0) file.up = static_cast<UpAxis>(given.up);
  if (given.scale != unlimited) file.scale = given.scale;
  if (const auto map = level.given("map")) file.map = map->text();
  if (const auto nodes = level.given("nodes")) file.nodes = read_nodes(*nodes);
  return file;
}

bool is_quake_map(const LevelEntry& entry) {
  const std::optional<Node> file = entry.object.given("file");
  return file && is_quake_file(file->text());
}

LevelParts read_level_parts(const LevelEntry& entry, const std::optional<LevelFile>& file) {
  const Node& level = entry.object;
  LevelParts parts;
  if (file)
    with_error_context(level.at("file").path(), Fault::scenario,
                       [&] { add_level_file(parts, *file); });
  read_shapes(level, {}, parts);
  if (const auto grid = level.given("grid")) read_grid(*grid, parts);
  if (const auto generate = level.given("generate")) read_generate(*generate, entry.variant, parts);
  for (const Node& item : level.items_of("spawns")) {
    parts.spawns.push_back(item.is_list() ? SpawnPoint{item.point()}
                                          : read_group<SpawnPoint>(item, spawn_table, 1));
  }
  return parts;
}

}  // namespace fpssim
