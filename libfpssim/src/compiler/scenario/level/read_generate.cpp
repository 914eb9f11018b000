#include "compiler/scenario/level/read_generate.hpp"

#include <nlohmann/json.hpp>

#include "compiler/generate/furnish.hpp"
#include "compiler/generate/generators.hpp"
#include "compiler/scenario/level/read_grid.hpp"
#include "compiler/scenario/read_params.hpp"
#include "compiler/support/error.hpp"
#include "runtime/schema/objects.hpp"
#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;

constexpr double max_generator_seed = 1e15;
constexpr size_t max_generated_pickups = 1000;

namespace generate_keys {
enum class Kind : int32_t { maze, rooms, arena };

struct Group {
  Kind kind;
  int32_t count;
  bool endless;
  int32_t columns;
  int32_t rows;
  double cell_size;
  double wall_height;
  bool ceiling;
  double loops;
  int32_t room_size;
  int32_t floors;
  double cover;
  int32_t spawns;
  bool teams;
  bool goal;
  bool flags;
  bool symmetric;
};

constexpr std::array<Text, 3> kinds{"maze", "rooms", "arena"};
constexpr std::array keys{
    required(choice(FPSSIM_KEY(kind), 0, kinds, "What to make.")),
    custom("seed", "A whole number from 0 to 1e15; by default 0.", "whole"),
    whole(FPSSIM_KEY(count), 1, 1, max_levels, "Makes this many levels, with seed, seed + 1, ..."),
    flag(FPSSIM_KEY(endless), false,
         "Whether there is no end to them. Each is made when it is played."),
    whole(FPSSIM_KEY(columns), null, 1, 128,
          "Along X: by default 8 cells of a maze, 3 rooms, or 12 cells of an arena."),
    whole(FPSSIM_KEY(rows), null, 1, 128, "Along Y; by default as many as `columns`."),
    precise(FPSSIM_KEY(cell_size), null, 2, 50, "m", "By default 3, or 2 for rooms."),
    precise(FPSSIM_KEY(wall_height), 3, 2.5, 20, "m", "In an arena, the headroom under a deck."),
    flag(FPSSIM_KEY(ceiling), false, "Whether a roof lies on the walls."),
    precise(FPSSIM_KEY(loops), null, 0, 1, "",
            "The share of needless passages to open: by default 0.1 in a maze, 0.3 for rooms."),
    whole(FPSSIM_KEY(room_size), 7, 3, 32, "The most cells along a room's side."),
    whole(FPSSIM_KEY(floors), 2, 1, 8, "Of an arena, the ground included."),
    precise(FPSSIM_KEY(cover), 0.7, 0, 1, "", "The share of an arena's room for cover to use."),
    whole(FPSSIM_KEY(spawns), null, 1, 1000, "Spawn points: by default 8, or as many as fit."),
    flag(FPSSIM_KEY(teams), false, "Whether they are for teams 0 and 1, at opposite ends."),
    flag(FPSSIM_KEY(goal), false, "Whether a goal lies at the longest walk from the first."),
    flag(FPSSIM_KEY(flags), false,
         "Whether teams 0 and 1 each have a flag among their spawn points."),
    flag(FPSSIM_KEY(symmetric), false, "Whether a half-turned copy is joined on toward +X."),
    custom("pickups",
           "A number, for health and ammunition by turns; or a list of pickups, each "
           "with a `count` in place of a position.",
           "whole | list[object]"),
};

struct Generator {
  decltype(&add_maze) add;
  int32_t columns;
  double cell_size;
  double loops;
};
constexpr std::array<Generator, 3> generators{
    {{add_maze, 8, 3, 0.1}, {add_rooms, 3, 2, 0.3}, {add_arena, 12, 3, 0}}};

Group read(const Node& object) {
  auto given = read_group<Group>(object, generate_table, 1);
  const auto need = [&](bool suits, Text key, const std::string& kind) {
    if (const auto stray = object.given(key); stray && !suits)
      stray->fail("this needs the kind " + kind);
  };
  need(given.kind != Kind::arena, "loops", R"("maze" or "rooms")");
  need(given.kind != Kind::arena || !given.endless, "endless", R"("maze" or "rooms")");
  if (given.endless && object.given("count"))
    object.at("count").fail(R"(give either this or "endless")");
  need(given.kind == Kind::rooms, "room_size", R"("rooms")");
  need(given.kind == Kind::arena, "floors", R"("arena")");
  need(given.kind == Kind::arena, "cover", R"("arena")");
  if (given.flags && !given.teams && object.given("teams"))
    object.at("teams").fail("flags need teams");
  given.teams |= given.flags;
  if (given.symmetric && given.goal)
    object.at("goal").fail("a symmetric level has no one end for a goal");
  if (given.symmetric && given.spawns > 0 && given.spawns % 2 != 0)
    object.at("spawns").fail("a symmetric level needs an even number");
  if (given.teams && given.spawns == 1) object.at("spawns").fail("two teams need at least 2");
  return given;
}

GeneratorSettings settings_of(const Group& given, const Generator& usual) {
  const int32_t columns = given.columns > 0 ? given.columns : usual.columns;
  return {.size = {columns, given.rows > 0 ? given.rows : columns},
          .cell_size = given.cell_size != unlimited ? given.cell_size : usual.cell_size,
          .wall_height = given.wall_height,
          .ceiling = given.ceiling,
          .loops = given.loops != unlimited ? given.loops : usual.loops,
          .room_size = given.room_size,
          .floors = given.floors,
          .cover = given.cover,
          .is_half = given.symmetric};
}
}  // namespace generate_keys

void add_counted_pickup(const Node& entry, std::vector<std::string>& pickups) {
  const std::optional<Node> count = entry.given("count");
  const auto room = static_cast<double>(max_generated_pickups - pickups.size());
  if (!count && room == 0)
    entry.fail("more than " + std::to_string(max_generated_pickups) + " pickups");
  Json pickup = entry.json();
  pickup.erase("count");
  read_group<PickupParams>(Node(pickup, entry.path()), pickup_table, 1);
  refuse_placing_keys(entry);
  pickups.insert(pickups.end(), count ? count->whole(0, room) : 1, pickup.dump());
}

std::vector<std::string> read_generated_pickups(const Node& object) {
  std::vector<std::string> pickups;
  const std::optional<Node> given = object.given("pickups");
  if (given && !given->is_list()) {
    const int64_t count = given->whole(0, max_generated_pickups);
    for (int64_t i = 0; i < count; ++i)
      pickups.emplace_back(i % 2 == 0 ? health_pickup : ammo_pickup);
  } else {
    for (const Node& entry : object.items_of("pickups")) add_counted_pickup(entry, pickups);
  }
  return pickups;
}

}  // namespace

constinit const ParamGroup generate_table{"level.generate", generate_keys::keys};

uint32_t generated_count(const Node& object) { return generate_keys::read(object).count; }
bool generates_endlessly(const Node& object) { return generate_keys::read(object).endless; }

void read_generate(const Node& object, uint32_t variant, LevelParts& parts) {
  const generate_keys::Group given = generate_keys::read(object);
  const auto& generator = generate_keys::generators.at(static_cast<size_t>(given.kind));
  const Furniture furniture{given.spawns, given.teams, given.goal, given.flags,
                            read_generated_pickups(object)};
  const std::optional<Node> first_seed = object.given("seed");
  const uint64_t seed = (first_seed ? first_seed->whole(0, max_generator_seed) : 0) + variant;
  Random random(seed);
  with_error_context(object.path(), Fault::scenario, [&] {
    LevelParts half;
    const std::vector<Plan> storeys =
        generator.add(given.symmetric ? half : parts, settings_of(given, generator), random);
    if (!given.symmetric) return furnish(parts, storeys, furniture, random);
    const HalfTurn turn(storeys[0]);
    turn.add_both_halves(parts, half);
    furnish_halves(parts, storeys, furniture, turn, random);
  });
}

}  // namespace fpssim
