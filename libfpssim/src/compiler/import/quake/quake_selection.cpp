#include "compiler/import/quake/quake_selection.hpp"

#include <set>

namespace fpssim::quake {
namespace {

// TrenchBroom keeps its layers and groups as entities, which name those that they are in.
class OmittedLayers {
 public:
  explicit OmittedLayers(const Source& source) : world_(source.entities[0]) {
    for (const Entity& entity : source.entities) {
      if (!entity.text("_tb_id").empty()) by_id_.emplace(entity.text("_tb_id"), &entity);
    }
  }

  bool omit(const Entity& entity) const {
    constexpr int deepest = 64;
    const Entity* at = &entity;
    for (int depth = 0; depth < deepest && at->text("_tb_type") != "_tb_layer"; ++depth) {
      const auto parent =
          by_id_.find(at->text(at->text("_tb_group").empty() ? "_tb_layer" : "_tb_group"));
      at = parent != by_id_.end() ? parent->second : &world_;
      if (at == &world_) break;
    }
    return at->text("_tb_layer_omit_from_export") == "1";
  }

 private:
  const Entity& world_;  // the default layer
  std::map<std::string_view, const Entity*> by_id_;
};

bool is_of_game_type(const Entity& entity, Game game, bool with_flags) {
  constexpr uint32_t not_in_deathmatch = 2048;
  if (flag_team(entity) && !with_flags) return false;
  if (game != Game::quake3) return !entity.has_flag(not_in_deathmatch);
  // Teams keep their spawn points in any game.
  const bool is_ctf = with_flags || entity.kind().starts_with("team_");
  const auto names_ours = [&](std::string_view key) {
    return entity.text(key).find(is_ctf ? "ctf" : "ffa") != std::string_view::npos;
  };
  return entity.number(is_ctf ? "notteam" : "notfree", 0) == 0 && entity.number("notq3a", 0) == 0 &&
         !names_ours("!gametype") && !names_ours("not_gametype") &&
         (entity.text("gametype").empty() || names_ours("gametype"));
}

// With flags, the game uses the spawn points of no team only for a team that has none.
void drop_neutral_spawn_points(Importer& importer, std::vector<const Entity*>& entities) {
  std::set<std::optional<int32_t>> teams;
  for (const Entity* entity : entities) teams.insert(spawn_team(*entity));
  if (!teams.contains(0) || !teams.contains(1)) return;
  std::erase_if(entities, [&](const Entity* entity) {
    if (spawn_team(*entity) != -1) return false;
    importer.leave_out("entities of other game types");
    return true;
  });
}

}  // namespace

std::vector<const Entity*> entities_in_play(Importer& importer, const Source& source) {
  const OmittedLayers layers(source);
  std::vector<const Entity*> entities;
  for (const Entity& entity : source.entities) {
    importer.unless_faulty(entity, [&] {
      if (layers.omit(entity)) return importer.leave_out("entities in layers omitted from export");
      if (&entity != source.entities.data() &&
          !is_of_game_type(entity, source.game, importer.with_flags()))
        return importer.leave_out("entities of other game types");
      entities.push_back(&entity);
    });
  }
  if (importer.with_flags()) drop_neutral_spawn_points(importer, entities);
  return entities;
}

}  // namespace fpssim::quake
