#include "compiler/import/quake/quake_item_kinds.hpp"

#include <array>

#include "compiler/import/quake/quake_import.hpp"

namespace fpssim::quake {
namespace {

enum class Gift : uint8_t { health, overheal, armor, ammo, weapon, stand_in, power_up };

struct ItemKind {
  std::string_view classname;
  Gift gift;
  double amount;               // the game's points, rounds or seconds
  double respawn_delay;        // s
  std::string_view name = {};  // of the type of rounds, the weapon or the effect
};

constexpr auto quake3_items = std::to_array<ItemKind>({
    {"item_health_small", Gift::overheal, 5, 35},
    {"item_health", Gift::health, 25, 35},
    {"item_health_large", Gift::health, 50, 35},
    {"item_health_mega", Gift::overheal, 100, 35},
    {"item_armor_shard", Gift::armor, 5, 25},
    {"item_armor_jacket", Gift::armor, 25, 25},
    {"item_armor_combat", Gift::armor, 50, 25},
    {"item_armor_body", Gift::armor, 100, 25},
    {"item_quad", Gift::power_up, 30, 120, "quake_quad_damage"},
    {"item_haste", Gift::power_up, 30, 120, "quake_haste"},
    {"item_regen", Gift::power_up, 30, 120, "quake_regeneration"},
    {"weapon_gauntlet", Gift::weapon, 0, 5, "quake_gauntlet"},
    {"weapon_machinegun", Gift::weapon, 40, 5, "quake_machine_gun"},
    {"weapon_shotgun", Gift::weapon, 10, 5, "quake_shotgun"},
    {"weapon_grenadelauncher", Gift::weapon, 10, 5, "quake_grenade_launcher"},
    {"weapon_rocketlauncher", Gift::weapon, 10, 5, "quake_rocket_launcher"},
    {"weapon_lightning", Gift::weapon, 100, 5, "quake_lightning_gun"},
    {"weapon_railgun", Gift::weapon, 10, 5, "quake_railgun"},
    {"weapon_plasmagun", Gift::weapon, 50, 5, "quake_plasma_gun"},
    {"weapon_bfg", Gift::weapon, 20, 5, "quake_bfg"},
    {"ammo_bullets", Gift::ammo, 50, 40, "bullets"},
    {"ammo_shells", Gift::ammo, 10, 40, "shells"},
    {"ammo_grenades", Gift::ammo, 5, 40, "grenades"},
    {"ammo_rockets", Gift::ammo, 5, 40, "rockets"},
    {"ammo_lightning", Gift::ammo, 60, 40, "lightning"},
    {"ammo_slugs", Gift::ammo, 10, 40, "slugs"},
    {"ammo_cells", Gift::ammo, 30, 40, "cells"},
    {"ammo_bfg", Gift::ammo, 15, 40, "bfg"},
    // Those of Team Arena and Quake Live.
    {"weapon_chaingun", Gift::stand_in, 80, 5, "quake_machine_gun"},
    {"weapon_hmg", Gift::stand_in, 50, 5, "quake_machine_gun"},
    {"weapon_nailgun", Gift::stand_in, 10, 5, "quake_shotgun"},
    {"weapon_prox_launcher", Gift::stand_in, 5, 5, "quake_grenade_launcher"},
    {"ammo_belt", Gift::ammo, 100, 40, "bullets"},
    {"ammo_hmg", Gift::ammo, 50, 40, "bullets"},
    {"ammo_nails", Gift::ammo, 20, 40, "shells"},
    {"ammo_mines", Gift::ammo, 10, 40, "grenades"},
});

constexpr auto quake2_items = std::to_array<ItemKind>({
    {"item_health_small", Gift::overheal, 2, 30},
    {"item_health", Gift::health, 10, 30},
    {"item_health_large", Gift::health, 25, 30},
    {"item_health_mega", Gift::overheal, 100, 30},
    {"item_armor_shard", Gift::armor, 2, 20},
    {"item_armor_jacket", Gift::armor, 25, 20},
    {"item_armor_combat", Gift::armor, 50, 20},
    {"item_armor_body", Gift::armor, 100, 20},
    {"item_quad", Gift::power_up, 30, 60, "quake_quad_damage"},
    {"weapon_shotgun", Gift::stand_in, 10, 30, "quake_shotgun"},
    {"weapon_supershotgun", Gift::stand_in, 10, 30, "quake_shotgun"},
    {"weapon_machinegun", Gift::stand_in, 50, 30, "quake_machine_gun"},
    {"weapon_chaingun", Gift::stand_in, 50, 30, "quake_machine_gun"},
    {"weapon_grenadelauncher", Gift::stand_in, 5, 30, "quake_grenade_launcher"},
    {"weapon_rocketlauncher", Gift::stand_in, 5, 30, "quake_rocket_launcher"},
    {"weapon_hyperblaster", Gift::stand_in, 50, 30, "quake_plasma_gun"},
    {"weapon_railgun", Gift::stand_in, 10, 30, "quake_railgun"},
    {"weapon_bfg", Gift::stand_in, 20, 30, "quake_bfg"},
    {"ammo_shells", Gift::ammo, 10, 30, "shells"},
    {"ammo_bullets", Gift::ammo, 50, 30, "bullets"},
    {"ammo_grenades", Gift::ammo, 5, 30, "grenades"},
    {"ammo_rockets", Gift::ammo, 5, 30, "rockets"},
    {"ammo_cells", Gift::ammo, 50, 30, "cells"},
    {"ammo_slugs", Gift::ammo, 10, 30, "slugs"},
});

constexpr auto quake1_items = std::to_array<ItemKind>({
    {"item_health", Gift::health, 25, 20},
    {"item_armor1", Gift::armor, 100, 20},
    {"item_armor2", Gift::armor, 150, 20},
    {"item_armorinv", Gift::armor, 200, 20},
    {"item_artifact_super_damage", Gift::power_up, 30, 60, "quake_quad_damage"},
    {"weapon_supershotgun", Gift::stand_in, 5, 30, "quake_shotgun"},
    {"weapon_nailgun", Gift::stand_in, 30, 30, "quake_plasma_gun"},
    {"weapon_supernailgun", Gift::stand_in, 30, 30, "quake_plasma_gun"},
    {"weapon_grenadelauncher", Gift::stand_in, 5, 30, "quake_grenade_launcher"},
    {"weapon_rocketlauncher", Gift::stand_in, 5, 30, "quake_rocket_launcher"},
    {"weapon_lightning", Gift::stand_in, 15, 30, "quake_lightning_gun"},
    {"item_shells", Gift::ammo, 20, 30, "shells"},
    {"item_spikes", Gift::ammo, 25, 30, "cells"},
    {"item_rockets", Gift::ammo, 5, 30, "rockets"},
    {"item_cells", Gift::ammo, 6, 30, "lightning"},
});

// A .map file of one game may name a class of another.
std::optional<ItemKind> kind_of(const Entity& entity, Game game) {
  const std::array<std::span<const ItemKind>, 3> games{quake1_items, quake2_items, quake3_items};
  const std::string classname = entity.kind();
  for (const auto kinds : {games.at(static_cast<size_t>(game)), games[2], games[1], games[0]}) {
    const auto found = std::ranges::find(kinds, classname, &ItemKind::classname);
    if (found != kinds.end()) return *found;
  }
  return {};
}

// Quake I has sizes of a box, and Quake III any `count`.
void resize(ItemKind& kind, const Entity& entity, Game game) {
  constexpr double most = 999;
  if (game == Game::quake3) {
    kind.amount = std::clamp(std::trunc(entity.nonzero("count", kind.amount)), 0.0, most);
  } else if (game == Game::quake1 && kind.gift == Gift::ammo && entity.has_flag(1)) {
    kind.amount *= 2;
  } else if (game == Game::quake1 && kind.gift == Gift::health && entity.has_flag(1)) {
    kind.amount = 15;
  } else if (game == Game::quake1 && kind.gift == Gift::health && entity.has_flag(2)) {
    kind.gift = Gift::overheal;
    kind.amount = 100;
  }
}

Json pickup_of(const ItemKind& kind) {
  constexpr double most_rounds = 200;
  const double points = kind.amount * health_scale;
  switch (kind.gift) {
    case Gift::health: return {{"kind", "health"}, {"amount", points}};
    case Gift::overheal: return {{"kind", "health"}, {"amount", points}, {"overheal", true}};
    case Gift::armor: return {{"kind", "armor"}, {"amount", points}};
    case Gift::ammo: return {{"ammo_type", kind.name}, {"amount", kind.amount}};
    case Gift::power_up: return {{"effect", kind.name}, {"duration", kind.amount}};
    default: break;
  }
  if (kind.name == "quake_gauntlet") return {{"weapon", kind.name}};
  const auto rounds = static_cast<int>(std::min(kind.amount, most_rounds));
  return {{"weapon", {{"base", kind.name}, {"ammo", rounds}}}};
}

}  // namespace

bool is_item(const Entity& entity, Game game) { return kind_of(entity, game).has_value(); }

Item item_of(const Entity& entity, Game game) {
  std::optional<ItemKind> kind = kind_of(entity, game);
  if (!kind) throw Error("it is no item");
  resize(*kind, entity, game);
  return {pickup_of(*kind), kind->respawn_delay,
          std::string(kind->gift == Gift::stand_in ? kind->name : "")};
}

}  // namespace fpssim::quake
