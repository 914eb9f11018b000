#include "compiler/import/quake/quake.hpp"

#include "compiler/import/quake/quake_drawn.hpp"
#include "compiler/import/quake/quake_formats.hpp"
#include "compiler/import/quake/quake_import.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/files.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace quake {
namespace {

bool is_fixed(const Entity& entity) {
  return barely_moves(entity) ||
         is_one_of(entity.kind(),
                   {"worldspawn", "func_static", "func_wall", "func_group", "func_detail",
                    "func_detail_wall", "func_detail_fence", "func_button"});
}

// These only mark a place for another entity, or for the map's compiler.
bool is_marker(const std::string& kind) {
  return is_one_of(kind, {"target_position", "info_notnull", "info_null", "misc_teleporter_dest",
                          "info_teleport_destination", "path_corner", "target_push",
                          "target_teleporter", "target_kill"});
}

// Free-for-all, except that the spawn points of teams are those of capture the flag.
bool is_in_play(const Entity& entity, Game game) {
  constexpr uint32_t not_in_deathmatch = 2048;
  if (game != Game::quake3) return !entity.has_flag(not_in_deathmatch);
  const bool is_of_team = entity.kind().starts_with("team_");
  const auto names_ours = [&](std::string_view key) {
    return entity.text(key).find(is_of_team ? "ctf" : "ffa") != std::string_view::npos;
  };
  return entity.number(is_of_team ? "notteam" : "notfree", 0) == 0 && !names_ours("!gametype") &&
         !names_ours("not_gametype") && (entity.text("gametype").empty() || names_ours("gametype"));
}

std::vector<const Entity*> entities_in_play(Import& import, const Source& source) {
  std::vector<const Entity*> entities;
  for (const Entity& entity : std::span(source.entities).subspan(1)) {
    import.unless_faulty(entity, [&] {
      if (is_in_play(entity, source.game)) return entities.push_back(&entity);
    import.leave_out("entities of other game types");
  });
}
return entities;
}  // namespace

void add_entity(Import& import, const Entity& entity) {
  if (barely_moves(entity)) import.leave_out("the slight motion of func_bobbing");
  if (entity.kind() == "func_button") import.leave_out("what a func_button sets off");
  if (is_fixed(entity) && entity.brushes.empty() && entity.patches.empty())
    throw Error("it has no shape");
  if (is_fixed(entity)) return add_liquids(import, entity);
  if (is_marker(entity.kind()) || add_trigger(import, entity) || add_mover(import, entity) ||
      add_item(import, entity))
    return;
  import.leave_out(label_of(entity));
}

void add_source(LevelParts& parts, const Source& source, const LevelFile& file,
                const MeshFrame& frame) {
  const Entity& world = source.entities[0];
  if (world.kind() != "worldspawn") throw Error("its first entity is not the worldspawn");
  Import import(parts, source, file, frame);
  std::vector<const Entity*> entities = entities_in_play(import, source);
  import.add_fixed(world);
  std::vector<const Entity*> fixed;
  for (const Entity* entity : entities) {
    if (is_fixed(*entity)) import.add_fixed(*fixed.emplace_back(entity));
  }
  if (file.drawn != nullptr && !source.bsp.empty())
    add_drawn_surfaces(source.bsp, fixed, file, frame);
  for (const Entity* entity : entities) {
    import.unless_faulty(*entity, [&] {
      if (!add_spawn_point(import, *entity) && file.entities && entity->kind() != "func_door")
        add_entity(import, *entity);
  });
}
if (file.entities) {
  std::erase_if(entities, [](const Entity* entity) { return entity->kind() != "func_door"; });
  add_doors(import, entities);
    import.unless_faulty(world, [&] { add_liquids(import, world);
});
}  // namespace quake
import.list_left_out();
if (const std::string_view gravity = world.text("gravity"); !gravity.empty() && gravity != "800")
  parts.left_out.push_back("the map's own gravity of " + in_quotes(gravity) + ", in place of 800");
}  // namespace fpssim

}  // namespace
}  // namespace quake

void add_bsp(LevelParts& parts, const LevelFile& file, const MeshFrame& frame) {
  const std::string bytes = read_file(file.path, quake::max_map_bytes);
  quake::add_source(parts, quake::read_bsp(bytes), file, frame);
}

void add_pk3(LevelParts& parts, const LevelFile& file, const MeshFrame& frame) {
  const quake::PackedMap map = quake::unpack_map(file.path, file.map);
  with_error_context(map.name, Fault::input,
                     [&] { quake::add_source(parts, quake::read_bsp(map.bytes), file, frame); });
}

void add_quake_map(LevelParts& parts, const LevelFile& file, const MeshFrame& frame) {
  const quake::Source source =
      quake::read_map(decode_text(read_file(file.path, quake::max_map_bytes), BadBytes::replace));
  quake::add_source(parts, source, file, frame);
}

}  // namespace fpssim
