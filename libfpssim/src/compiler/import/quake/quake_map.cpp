#include <algorithm>

#include "compiler/import/quake/quake_formats.hpp"
#include "compiler/import/quake/quake_surfaces.hpp"
#include "compiler/import/quake/quake_tokens.hpp"
#include "compiler/support/text.hpp"

namespace fpssim::quake {
namespace {

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Nothing for a texture that only hides a side, and leaves the contents to the others.
std::optional<Contents> contents_by_name(std::string_view path) {
  const bool has_folder = contains(path, "/");
  const std::string_view name = path.substr(path.rfind('/') + 1);
  if (is_one_of(name, {"clip", "playerclip", "full_clip", "fullclip"})) return Contents::clip;
  if (name == "origin") return Contents::origin;
  if (has_folder && is_one_of(name, {"skip", "nodraw", "nodrawnonsolid"})) return {};
  if (is_one_of(name, {"trigger", "hint", "hintskip", "subtlehint", "areaportal", "clusterportal",
                       "antiportal", "donotenter", "nodrop", "botclip", "monsterclip", "clip_mon",
                       "lightgrid", "*teleport"}) ||
      path.starts_with("decal") || path.starts_with("fog") ||
      (path.starts_with("sfx/") && contains(name, "fog")))
    return Contents::nothing;
  const bool is_liquid = name.starts_with('*') || name.starts_with('!') ||
                         path.starts_with("liquids") ||
                         is_one_of(name, {"water", "lava", "slime"}) ||
                         is_one_of(name, {"watercaulk", "lavacaulk", "slimecaulk"});
  if (!is_liquid) return Contents::solid;
  if (contains(name, "lava")) return Contents::lava;
  return contains(name, "slime") ? Contents::slime : Contents::water;
}

// Nothing if the points lie on one line.
std::optional<Side> side_through(Point a, Point b, Point c) {
  const Point across = cross(a - b, c - b);
  const double size = length(across);
  if (size <= 1e-9 * length(a - b) * length(c - b) || size < 1e-12) return {};
  const Point normal{across.x / size, across.y / size, across.z / size};
  return Side{normal, dot(normal, b)};
}

// TrenchBroom writes it in a comment before the first entity.
std::optional<Game> game_named_in(std::string_view text) {
  constexpr std::string_view label = "// Game: ";
  const size_t at = text.substr(0, text.find('{')).find(label);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + label.size());
  const std::string_view name = text.substr(0, text.find_first_of("\r\n"));
  if (name == "Quake") return Game::quake1;
  if (name == "Quake 2") return Game::quake2;
  return name == "Quake 3" ? std::optional(Game::quake3) : std::nullopt;
}

class MapReader {
 public:
  explicit MapReader(std::string_view text) : tokens_(text), named_game_(game_named_in(text)) {}

  Source read() {
    std::vector<Entity> entities =
        read_entities(tokens_, [&](Entity& entity) { read_shape(entity); });
    for (Entity& entity : entities) take_origin_from_brush(entity);
    const Game game = named_game_.value_or(game_of(entities));
    return {game, std::move(entities)};
  }

 private:
  // Where the file does not say: each game has its own textures and classes.
  Game game_of(const std::vector<Entity>& entities) const {
    if (!has_folders_) return Game::quake1;
    const auto is_older = [](const Entity& entity) {
      return is_one_of(entity.kind(),
                       {"misc_teleporter", "item_armor_jacket", "weapon_supershotgun",
                        "weapon_hyperblaster", "info_player_coop"});
    };
    return has_unit_folders_ || std::ranges::any_of(entities, is_older) ? Game::quake2
                                                                        : Game::quake3;
  }

  static void take_origin_from_brush(Entity& entity) {
    for (const Brush& brush : entity.brushes) {
      const auto shape = brush.contents == Contents::origin ? polyhedron_of(brush) : std::nullopt;
      if (!shape) continue;
      const auto [x, y, z] = box_of(shape->corners).middle();
      entity.keys["origin"] = number_text(x) + " " + number_text(y) + " " + number_text(z);
    }
  }

  void read_shape(Entity& entity) {
    if (tokens_.next_is('(') || tokens_.next_is('}'))
      return entity.brushes.push_back(read_brush(false));
    const std::string kind = lower_case(tokens_.word());
    if (kind != "brushdef" && kind != "patchdef2")
      tokens_.fail("expected a brush, brushDef or patchDef2, not " + in_quotes(kind));
    tokens_.expect('{');
    if (kind == "brushdef") {
      entity.brushes.push_back(read_brush(true));
    } else {
      entity.patches.push_back(read_patch());
    }
    tokens_.expect('}');
  }

  void skip_numbers(int count) {
    for (int i = 0; i < count; ++i) tokens_.number();
  }

  void skip_group(char open, int count, char close) {
    tokens_.expect(open);
    skip_numbers(count);
    tokens_.expect(close);
  }

  Point read_point(int further_numbers = 0) {
    tokens_.expect('(');
    const Point point{tokens_.number(), tokens_.number(), tokens_.number()};
    if (!is_in_range(point)) tokens_.fail("a point is out of range");
    skip_numbers(further_numbers);
    tokens_.expect(')');
    return point;
  }

  std::optional<Contents> read_texture() {
    const std::string path = lower_case(tokens_.word());
    has_folders_ = has_folders_ || contains(path, "/");
    // Such as "e1u1/floor".
    has_unit_folders_ =
        has_unit_folders_ || (path.find('/') == 4 && path[0] == 'e' && path[2] == 'u');
    return contents_by_name(path);
  }

  // All that follows a side's three points.
  std::optional<Contents> read_surface(bool has_matrix) {
    if (has_matrix) {
      tokens_.expect('(');
      for (int row = 0; row < 2; ++row) skip_group('(', 3, ')');
      tokens_.expect(')');
    }
    const std::optional<Contents> named = read_texture();
    if (tokens_.next_is('[')) {
      for (int axis = 0; axis < 2; ++axis) skip_group('[', 4, ']');
      skip_numbers(3);
    } else if (!has_matrix) {
      skip_numbers(5);
    }
    const auto has_more = [&] { return !tokens_.next_is('(') && !tokens_.next_is('}'); };
    const double flags = has_more() ? tokens_.number() : 0;
    while (has_more()) tokens_.number();
    const auto bits = static_cast<uint32_t>(std::clamp(flags, 0.0, 4e9));
    // Liquids, mist, the two clips and the origin. The rest says nothing of collision.
    constexpr uint32_t telling = 0x103'0078;
    return (bits & telling) != 0 ? contents_of(bits & telling) : named;
  }

  Brush read_brush(bool has_matrices) {
    Brush brush{{}, Contents::nothing};
    bool is_decided = false;
    int64_t count = 0;
    for (; !tokens_.accept('}'); ++count) {
      const std::array points{read_point(), read_point(), read_point()};
      const std::optional<Side> side = side_through(points[0], points[1], points[2]);
      const std::optional<Contents> contents = read_surface(has_matrices);
      if (!side) continue;
      brush.sides.push_back(*side);
      if (is_decided || !contents) continue;
      brush.contents = *contents;
      is_decided = true;
    }
    tokens_.on_this_line([&] { budget_.take_brush(count); });
    return brush;
  }

  Patch read_patch() {
    Patch patch{.contents = read_texture().value_or(Contents::nothing)};
    tokens_.expect('(');
    const auto rows = static_cast<int64_t>(std::clamp(tokens_.number(), -1e9, 1e9));
    const auto columns = static_cast<int64_t>(std::clamp(tokens_.number(), -1e9, 1e9));
    tokens_.on_this_line([&] { budget_.take_patch(columns, rows); });
    patch.rows = static_cast<size_t>(rows);
    patch.columns = static_cast<size_t>(columns);
    skip_numbers(3);
    tokens_.expect(')');
    tokens_.expect('(');
    for (size_t row = 0; row < patch.rows; ++row) {
      tokens_.expect('(');
      for (size_t column = 0; column < patch.columns; ++column)
        patch.points.push_back(read_point(2));
      tokens_.expect(')');
    }
    tokens_.expect(')');
    tokens_.expect('}');
    return patch;
  }

  Tokens tokens_;
  std::optional<Game> named_game_;
  Budget budget_;
  bool has_folders_ = false;
  bool has_unit_folders_ = false;
};

}  // namespace

Source read_map(std::string_view text) { return MapReader(text).read(); }

}  // namespace fpssim::quake
