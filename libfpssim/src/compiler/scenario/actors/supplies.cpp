#include "compiler/scenario/actors/supplies.hpp"

#include <algorithm>

#include "compiler/scenario/document.hpp"
#include "compiler/scenario/logic/names.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

// How many of that drop can lie about at once: two for each who leaves it, within limits.
size_t room_for_drop(const Scenario& scenario, uint32_t drop) {
  const auto left_by = [&](uint32_t profile) {
    return std::ranges::count(scenario.profiles[profile].drops, drop);
  };
  int64_t count = 0;
  for (const ListedActor& actor : scenario.actors) count += left_by(actor.profile);
  for (const SpawnerSpec& spawner : scenario.objects.spawners)
    count += left_by(spawner.profile) * spawner.params.count;
  return std::clamp<int64_t>(2 * count, 8, 64);
}

// A pickup for each weapon that those who drop theirs can start with or find.
std::vector<PickupSpec> weapons_to_drop(const Scenario& scenario, const Objects& objects) {
  std::vector<PickupSpec> specs;
  const auto add = [&](const WeaponParams& weapon) {
    const auto is_same = [&](const PickupSpec& spec) {
      return is_same_weapon(spec.weapon, weapon);
    };
    if (std::ranges::any_of(specs, is_same)) return;
    PickupSpec& spec = specs.emplace_back();
    spec.params = defaults_of(scenario).read<PickupParams>(pickup_table);
    spec.params.kind = PickupKind::weapon;
    spec.weapon = weapon;
  };
  const auto drops_weapon = [](const Profile& profile) {
    return std::ranges::count(profile.drops, weapon_drop) != 0;
  };
  if (std::ranges::none_of(scenario.profiles, drops_weapon)) return specs;
  for (const PickupSpec& pickup : objects.pickups) {
    if (pickup.params.kind == PickupKind::weapon) add(pickup.weapon);
  }
  for (const Profile& profile : scenario.profiles) {
    if (drops_weapon(profile)) std::ranges::for_each(profile.weapons, add);
  }
  return specs;
}

const PickupSpec& pickup_named(const Scenario& scenario, const Objects& objects, const Node& name) {
  std::vector<std::string_view> known{"weapon"};
  for (const PickupSpec& pickup : objects.pickups) {
    known.emplace_back(scenario.object_names[pickup.id - 1]);
    if (known.back() == name.text()) return pickup;
  }
  name.fail(unknown_name("pickup", name.text(), known));
}

}  // namespace

std::vector<Drop> list_drops(const Scenario& scenario, const Objects& objects,
                             std::span<const Node> names) {
  std::vector<Drop> drops;
  const auto add = [&](const std::string& name, PickupSpec spec, uint32_t drop) {
    spec.drop = drop;
    spec.copies = 0;
    spec.is_random = false;
    spec.start = ObjectStatus::removed;
    spec.params.respawn_delay = never;
    for (size_t left = room_for_drop(scenario, drop); left > 0 && drops.size() <= max_objects;
         --left)
      drops.push_back({name + "#drop" + std::to_string(drops.size() + 1), spec});
  };
  std::set<std::string> seen;
  for (const Node& name : names) {
    if (seen.insert(name.text()).second)
      add(name.text(), pickup_named(scenario, objects, name), label_of(name.text()));
  }
  for (const PickupSpec& spec : weapons_to_drop(scenario, objects))
    add(spec.weapon.name != 0 ? scenario.names.find(spec.weapon.name) : "weapon", spec,
        weapon_drop);
  return drops;
}

void list_weapons(Scenario& scenario) {
  std::vector<WeaponParams> weapons;
  const auto add = [&](const WeaponParams& weapon) {
    if (std::ranges::find(weapons, weapon) == weapons.end()) weapons.push_back(weapon);
  };
  for (const NamedWeapon& built_in : scenario.logic.weapons) add(built_in.params);
  for (const Profile& profile : scenario.profiles) std::ranges::for_each(profile.weapons, add);
  for (const Level& level : scenario.levels) {
    for (const PickupSpec& pickup : level.objects->pickups) {
      if (pickup.params.kind == PickupKind::weapon) add(pickup.weapon);
    }
  }
  std::vector<std::string_view> types;
  for (const WeaponParams& weapon : weapons) {
    if (weapon.ammo_type != 0) types.emplace_back(scenario.names.find(weapon.ammo_type));
  }
  for (const auto& [type, path] : scenario.ammo_references) {
    const std::string_view name = scenario.names.find(type);
    if (std::ranges::find(types, name) == types.end())
      throw Error(path + ": " + unknown_name("ammo type", name, types));
  }
  std::ranges::stable_sort(weapons, {}, &WeaponParams::name);
  scenario.weapons = scenario.storage.keep(std::move(weapons));
}

}  // namespace fpssim
