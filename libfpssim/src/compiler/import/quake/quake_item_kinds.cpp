#include "compiler/import/quake/quake_item_kinds.hpp"

#include "compiler/import/quake/quake_import.hpp"

namespace fpssim::quake {
namespace {

// In Quake's points; zero if it is no health.
double health_of(const Entity& entity, Game game) {
  const std::string kind = entity.kind();
  if (kind == "item_health" && game == Game::quake1)
    return entity.has_flag(1) ? 15 : entity.has_flag(2) ? 100 : 25;
  const bool is_quake2 = game == Game::quake2;
  if (kind == "item_health_small") return is_quake2 ? 2 : 5;
  if (kind == "item_health") return is_quake2 ? 10 : 25;
  if (kind == "item_health_large") return is_quake2 ? 25 : 50;
  return kind == "item_health_mega" ? 100 : 0;
}

const char* nearest_weapon(std::string_view name) {
  if (is_one_of(name, {"shotgun", "supershotgun"})) return "shotgun";
  if (is_one_of(name, {"rocketlauncher", "grenadelauncher", "prox_launcher", "bfg"}))
    return "rocket_launcher";
  if (is_one_of(name, {"machinegun", "chaingun", "hmg", "nailgun", "supernailgun", "plasmagun",
                       "hyperblaster", "lightning", "railgun"}))
    return "rifle";
  return nullptr;
}

bool is_ammo(const std::string& kind) {
  return kind.starts_with("ammo_") ||
         is_one_of(kind, {"item_shells", "item_spikes", "item_rockets", "item_cells"});
}

}  // namespace

std::optional<Item> item_of(const Entity& entity, Game game) {
  const std::string kind = entity.kind();
  const bool is_quake3 = game == Game::quake3;
  if (const double health = health_of(entity, game); health > 0) {
    const double delay = is_quake3 ? 35 : game == Game::quake2 ? 30 : 20;
    return Item{{{"kind", "health"}, {"amount", health * health_scale}}, delay};
  }
  if (is_ammo(kind)) return Item{{{"kind", "ammo"}}, is_quake3 ? 40.0 : 30.0};
  const char* weapon = kind.starts_with("weapon_") ? nearest_weapon(kind.substr(7)) : nullptr;
  if (weapon == nullptr) return {};
  return Item{{{"weapon", weapon}}, is_quake3 ? 5.0 : 30.0};
}

bool is_item(const Entity& entity, Game game) {
  return item_of({{{"classname", entity.kind()}}, {}, {}}, game).has_value();
}

}  // namespace fpssim::quake
