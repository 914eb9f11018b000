#include "compiler/scenario/level/read_grid.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "compiler/generate/grid.hpp"
#include "compiler/scenario/read_params.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/objects.hpp"
#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;

namespace grid_keys {
using Group = GridSettings;
constexpr std::array keys{
    custom("rows", "Strings of one length, the first farthest along +Y. Required.", "list[text]"),
    precise(FPSSIM_KEY(cell_size), 2, 0.05, 1000, "m", "The side of one character's square."),
    precise(FPSSIM_KEY(wall_height), 3, 0.05, 1000, "m", "Above the highest floor."),
    precise(FPSSIM_KEY(height_step), 0.5, 0.01, 100, "m", "A digit's floor is this many times it."),
    point(FPSSIM_KEY(origin), "The outer corner of the last row's first cell; by default 0, 0, 0."),
    flag(FPSSIM_KEY(ceiling), false, "Whether a roof lies on the walls."),
    custom("legend", "A list of further symbols, or of new meanings for the standard ones.",
           "list[object]"),
};
}  // namespace grid_keys

namespace legend_keys {
struct Group {
  TileKind kind;
  double height;
  int32_t direction;
  bool spawn;
  int32_t team;
  float yaw;
  int32_t flag;
};
constexpr std::array<Text, 5> kinds{"floor", "wall", "hole", "ramp", "stairs"};
constexpr std::array<Text, 4> directions{"+x", "-x", "+y", "-y"};
constexpr std::array keys{
    custom("symbol", "One character. Required.", "text"),
    choice(FPSSIM_KEY(kind), 0, kinds, "What fills the cell."),
    precise(FPSSIM_KEY(height), null, 0, 1000, "m",
            "Of a floor, by default that of those beside it; or of a wall's top."),
    choice(FPSSIM_KEY(direction), null, directions,
           "The way in which a slope rises; by default from the floors at its ends."),
    flag(FPSSIM_KEY(spawn), false, "Whether it is a spawn point, which `team` or `yaw` implies."),
    whole(FPSSIM_KEY(team), null, 0, 1e9, "The only team that spawns here; null for any."),
    real(FPSSIM_KEY(yaw), null, -1e6, 1e6, "degrees", "By default along the longest view."),
    custom("zone", "A zone without its place. It fills such cells to a height of 2 m.", "object"),
    whole(FPSSIM_KEY(flag), null, 0, 1e9, "The team whose flag stands here."),
    custom("pickup", "A pickup without its position.", "object"),
};
}  // namespace legend_keys

template <class Params>
std::string read_unplaced(const std::optional<Node>& object, const ParamGroup& table) {
  if (!object) return "";
  read_group<Params>(object, table, 1);
  refuse_placing_keys(*object);
  return object->json().dump();
}

void check_keys_suit(const Node& entry, TileKind kind) {
  const auto need = [&](bool suits, std::initializer_list<Text> keys, const std::string& kinds) {
    for (const Text key : keys) {
      if (const auto stray = entry.given(key); stray && !suits) stray->fail("this needs " + kinds);
    }
  };
  need(kind == TileKind::floor, {"spawn", "team", "yaw", "zone", "pickup", "flag"},
       R"(the kind "floor")");
  need(kind == TileKind::floor || kind == TileKind::wall, {"height"}, "a floor or a wall");
  need(kind == TileKind::ramp || kind == TileKind::stairs, {"direction"}, "a ramp or stairs");
}

GridSymbol read_symbol(const Node& entry) {
  const auto given = read_group<legend_keys::Group>(entry, legend_table, 1);
  check_keys_suit(entry, given.kind);
  GridSymbol symbol{.kind = given.kind,
                    .spawn = given.spawn || entry.given("team") || entry.given("yaw"),
                    .team = given.team,
                    .zone = read_unplaced<ZoneParams>(entry.given("zone"), zone_table),
                    .pickup = read_unplaced<PickupParams>(entry.given("pickup"), pickup_table),
                    .flag = given.flag};
  if (entry.given("height")) symbol.height = given.height;
  if (entry.given("direction")) symbol.rise = static_cast<Rise>(given.direction);
  if (entry.given("yaw")) symbol.yaw = given.yaw;
  return symbol;
}

void read_legend(const Node& grid, Legend& legend) {
  std::set<std::string> seen;
  for (const Node& entry : grid.items_of("legend")) {
    const GridSymbol meaning = read_symbol(entry);
    const Node symbol = entry.at("symbol");
    const std::string text = symbol.text();
    if (characters_of(text).size() != 1) symbol.fail_expecting("one character");
    if (!seen.insert(text).second) symbol.fail(in_quotes(text) + " is in the legend twice");
    legend[text] = meaning;
  }
}

}  // namespace

constinit const ParamGroup grid_table{"level.grid", grid_keys::keys};
constinit const ParamGroup legend_table{"level.grid.legend", legend_keys::keys};

void refuse_placing_keys(const Node& object) {
  for (const Text key : {"position", "min", "max", "points", "size", "shape", "height", "yaw"}) {
    if (const auto stray = object.given(key)) stray->fail("its place comes from its cell");
  }
}

void read_grid(const Node& object, LevelParts& parts) {
  if (!object.is_list() && !object.json().is_object()) {
    object.fail_expecting(R"(a list of strings, or an object with "rows")");
  }
  const std::optional<Node> keys = object.is_list() ? std::nullopt : std::optional(object);
  auto settings = read_group<GridSettings>(keys, grid_table, 1);
  if (!keys || !keys->given("origin")) settings.origin = {};
  Legend legend = standard_legend(settings.height_step);
  if (keys) read_legend(*keys, legend);
  const Node list = keys ? keys->at("rows") : object;
  std::vector<std::string> lines(list.size());
  for (size_t i = 0; i < lines.size(); ++i) lines[i] = list.item(i).text();
  with_error_context(list.path(), Fault::scenario,
                     [&] { add_grid(parts, lines, legend, settings); });
}

}  // namespace fpssim
