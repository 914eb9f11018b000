#include "compiler/import/quake/quake.hpp"

#include "compiler/import/quake/quake_drawn.hpp"
#include "compiler/import/quake/quake_formats.hpp"
#include "compiler/import/quake/quake_import.hpp"
#include "compiler/import/quake/quake_item_kinds.hpp"
#include "compiler/import/quake/quake_selection.hpp"
#include "compiler/import/quake/quake_wiring.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/files.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace quake {
namespace {

bool is_fixed(const Entity& entity) {
  return barely_moves(entity) || (entity.kind() == "func_button" && !is_shot(entity)) ||
         is_one_of(entity.kind(), {"worldspawn", "func_static", "func_wall", "func_group",
                                   "func_detail", "func_detail_wall", "func_detail_fence"});
}

// These only mark a place for another entity, or for the map's compiler.
bool is_marker(const Entity& entity) {
  return is_one_of(entity.kind(),
                   {"target_position", "info_notnull", "info_null", "misc_teleporter_dest",
                    "info_teleport_destination", "path_corner"});
}

// These act for whatever fires them, which reports it if they cannot.
bool is_fired(const Importer& importer, const Entity& entity) {
  return importer.wiring.at.contains(&entity) &&
         (entity.kind().starts_with("target_") || is_relay(entity, importer.game()));
}

void add_entity(Importer& importer, const Entity& entity) {
  if (barely_moves(entity)) importer.leave_out("the slight motion of func_bobbing");
  if (is_fixed(entity)) {
    const bool may_be_empty = is_one_of(entity.kind(), {"worldspawn", "func_group"});
    if (!may_be_empty && entity.brushes.empty() && entity.patches.empty())
      throw Error("it has no shape");
    return add_lava_and_slime(importer, entity);
  }
  const bool comes_later = is_door(entity) || is_touched(entity) || is_shot(entity) ||
                           is_item(entity, importer.game()) || flag_team(entity);
  if (comes_later || spawn_team(entity) || is_marker(entity) || is_fired(importer, entity) ||
      add_trigger(importer, entity) || add_mover(importer, entity))
    return;
  importer.leave_out(label_of(entity));
}

// Those that fire their targets when something else happens to them.
void note_other_firings(Importer& importer, const Entity& entity) {
  if (!importer.targets_of(entity).empty() && !is_shot(entity) &&
      (spawn_team(entity) || is_door(entity) || is_item(entity, importer.game()) ||
       is_one_of(entity.kind(), {"trigger_hurt", "func_plat"})))
    importer.leave_out("what " + label_of(entity) + " fires");
}

// Items come after the movers that they may lie on, and wiring after all that it names. Water
// comes last, so that its many brushes take no other zone's place.
void add_entities(Importer& importer, std::span<const Entity* const> entities) {
  trace_firings(importer, entities);
  for (const Entity* entity : entities) {
    importer.unless_faulty(*entity, [&] { add_entity(importer, *entity); });
    note_other_firings(importer, *entity);
  }
  add_doors(importer, entities);
  add_items(importer, entities);
  for (const Entity* entity : entities)
    importer.unless_faulty(*entity, [&] { add_flag(importer, *entity); });
  add_wiring(importer, entities);
  for (const Entity* entity : entities) {
    if (is_fixed(*entity)) add_water_and_ladders(importer, *entity);
  }
}

void add_source(LevelParts& parts, const Source& source, const LevelFile& file,
                const MeshFrame& frame) {
  const Entity& world = source.entities[0];
  if (world.kind() != "worldspawn") throw Error("its first entity is not the worldspawn");
  Importer importer(parts, source, file, frame);
  const std::vector<const Entity*> entities = entities_in_play(importer, source);
  importer.take_names(entities);
  std::vector<const Entity*> fixed;
  for (const Entity* entity : entities) {
    if (!is_fixed(*entity)) continue;
    importer.add_fixed(*entity);
    if (entity != &world) fixed.push_back(entity);
  }
  if (file.drawn != nullptr && !source.bsp.empty())
    add_drawn_surfaces(source.bsp, fixed, file, frame);
  for (const Entity* entity : entities)
    importer.unless_faulty(*entity, [&] { add_spawn_point(importer, *entity); });
  importer.unless_faulty(world, [&] { importer.set_gravity(world.nonzero("gravity", 800)); });
  if (file.entities) add_entities(importer, entities);
  importer.list_left_out();
}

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
