#include "model/capacities.hpp"

#include <algorithm>
#include <set>

#include "io/error.hpp"
#include "model/document.hpp"
#include "model/overridden.hpp"

namespace fpssim {
namespace {

constexpr int64_t default_spare_actors = 4;

int64_t overrides_for(const Variety& variety) {
  return std::ranges::count_if(
      variety.variations, [](const Variation& variation) { return variation.setting != nullptr; });
}

// Enough for one weapon that is changed at run time to fire on every tick.
int64_t spare_projectiles(int32_t tick_rate) {
  auto weapon = defaults<WeaponParams>(weapon_table, tick_rate);
  weapon.kind = WeaponKind::projectile;
  return std::min<int64_t>(most_in_flight(weapon), 1024);
}

// For a spawner with no end, enough for its first waves.
int64_t most_at_once(const SpawnerParams& params) {
  const int64_t waves = params.waves >= 0 ? params.waves : 8;
  const int64_t last = params.count + params.growth * (waves - 1);
  const int64_t most = params.mode == SpawnerMode::timer ? waves * (params.count + last) / 2 : last;
  return std::min<int64_t>({most, params.total >= 0 ? params.total : max_actors, max_actors});
}

// What the scenario's own actors need.
struct Needs {
  int64_t actors = 0;
  int64_t players = 0;
  int64_t weapons = 0;
  int64_t projectiles = 0;
  int64_t events = 0;
  std::set<int32_t> teams;
  bool brains = false;
  bool animation = false;

  void add_systems(const Profile& profile) {
    weapons = std::max(weapons, static_cast<int64_t>(profile.weapons.size()));
    brains |= profile.machine != nullptr;
    animation |= profile.animated;
  }

  void add(const Profile& profile, int64_t count) {
    add_systems(profile);
    actors += count;
    players += profile.player ? count : 0;
    if (profile.team != own_team) teams.insert(profile.team);
    int64_t pellets = 1;
    for (const WeaponParams& weapon : profile.weapons) {
      pellets = std::max<int64_t>(pellets, weapon.pellets);
      projectiles += count * most_in_flight(weapon);
    }
    events += count * (8 + 2 * pellets);
  }

  // Returns how many different weapons lie about, on all levels together.
  int64_t add_pickups(const Model& model) {
    std::vector<WeaponParams> found;
    for (const Level& level : model.levels) add_weapons(level.objects->pickups, found);
    return static_cast<int64_t>(found.size());
  }

  void add_weapons(const std::vector<PickupSpec>& pickups, std::vector<WeaponParams>& found) {
    for (const PickupSpec& pickup : pickups) {
      if (pickup.params.kind != PickupKind::weapon ||
          std::find(found.begin(), found.end(), pickup.weapon) != found.end())
        continue;
      found.push_back(pickup.weapon);
      const int64_t holders = pickup.params.players_only ? players : actors;
      projectiles += holders * most_in_flight(pickup.weapon);
      events += holders * 2 * pickup.weapon.pellets;
    }
  }
};

// Of the listed actors, with whatever may be drawn for them, and of the spawners.
Needs needs_of(const Model& model, const Variety& variety) {
  Needs needs;
  const std::map<uint32_t, Profile> drawn = drawn_profiles(model, variety, Demand::most);
  for (uint32_t slot = 0; slot < model.actors.size(); ++slot) {
    needs.add(drawn.contains(slot) ? drawn.at(slot) : model.profiles[model.actors[slot].profile],
              1);
  }
  for (const SpawnerSpec& spawner : model.objects.spawners)
    needs.add(model.profiles[spawner.profile], most_at_once(spawner.params));
  return needs;
}

int32_t resolve(std::string_view key, int32_t given, int64_t least, int64_t fallback) {
  if (given < 0) {
    return static_cast<int32_t>(
        std::min(fallback, static_cast<int64_t>(capacity_table.find(key)->max)));
  }
  if (given < least) {
    throw Error("capacity." + std::string(key) + ": " + std::to_string(given) +
                " is less than the " + std::to_string(least) + " that the scenario needs");
  }
  return given;
}

}  // namespace

int64_t spare_actors(const Defaults& defaults) {
  const std::optional<Node> stored = defaults.stored(capacity_table, "spare_actors");
  return stored ? stored->whole(0, max_actors) : default_spare_actors;
}

int64_t most_in_flight(const WeaponParams& weapon) {
  if (weapon.kind != WeaponKind::projectile) return 0;
  return weapon.pellets *
         std::min<int64_t>(weapon.lifetime / std::max(weapon.interval, 1) + 1, 8192);
}

void check_room_for_projectiles(int64_t count, const Model& model) {
  const int64_t needed = resolve("projectiles", -1, 0, count);
  if (model.given_capacity.projectiles >= 0 || needed <= model.capacity.projectiles) return;
  throw Error("capacity.projectiles (" + std::to_string(model.capacity.projectiles) +
                  ") is too small for this; give the scenario " + std::to_string(needed),
              Fault::capacity);
}

void check_room_for(const Variety& variety, const Model& model) {
  if (overrides_for(variety) > model.capacity.overrides) {
    throw Error("capacity.overrides (" + std::to_string(model.capacity.overrides) +
                ") is too small for this");
  }
  if (variety.variations == model.task.variety.variations) return;
  Needs needs = needs_of(model, variety);
  needs.add_pickups(model);
  check_room_for_projectiles(needs.projectiles, model);
}

void plan_state(Model& model, const Capacity& given) {
  const Objects& objects = model.objects;
  Needs needs = needs_of(model, model.task.variety);
  const auto listed = static_cast<int64_t>(model.actors.size());
  Capacity& capacity = model.capacity;
  const int64_t late_players = std::max<int64_t>(given.players - needs.players, 0);
  capacity.actors =
      resolve("actors", given.actors, listed,
              needs.actors + std::max(spare_actors(defaults_of(model)), late_players));
  const int64_t spare = std::max<int64_t>(capacity.actors - needs.actors, 0);
  const int64_t least_weapons = needs.weapons;
  // Any archetype can be spawned into a spare slot.
  if (capacity.actors > listed) {
    for (const auto& [name, index] : model.archetypes) needs.add_systems(model.profiles[index]);
  }
  const auto teams = static_cast<int64_t>(needs.teams.size());
  capacity.players = resolve("players", given.players, needs.players, needs.players);
  capacity.teams = resolve("teams", given.teams, teams, teams + std::min<int64_t>(spare, 16));
  capacity.weapons =
      resolve("weapons", given.weapons, least_weapons, needs.weapons + needs.add_pickups(model));
  capacity.overrides = resolve("overrides", given.overrides, 0,
                               24 + capacity.actors + overrides_for(model.task.variety));
  const bool can_change = capacity.overrides > 0;
  const int64_t for_newcomers = spare > 0 ? std::max<int64_t>(64, 4 * spare) : 0;
  const int64_t for_changes =
      can_change && needs.projectiles > 0 ? spare_projectiles(model.tick_rate) : 0;
  capacity.projectiles = resolve("projectiles", given.projectiles, 0,
                                 needs.projectiles + std::max(for_newcomers, for_changes));
  capacity.effects = resolve("effects", given.effects, 0, 32);
  // A hit and its damage for each pellet that a changed weapon can have.
  const auto changed_shot =
      can_change ? 2 * static_cast<int64_t>(weapon_table.find("pellets")->max) : 0;
  capacity.events =
      resolve("events", given.events, 1,
              32 + needs.events + 4 * static_cast<int64_t>(most_on_a_level(model, count_of)) +
                  10 * spare + changed_shot);

  const auto slots = static_cast<uint32_t>(capacity.actors);
  const auto most = [&](auto list) {
    return most_on_a_level(model, [&](const Objects& all) { return (all.*list).size(); });
  };
  StateLayout& layout = model.layout;
  layout.reserve<Game>(1);
  layout.reserve<Actor>(slots);
  layout.reserve<Start>(slots);
  layout.reserve<Name>(slots - model.actors.size());
  layout.reserve<Weapon>(slots, capacity.weapons);
  layout.reserve<Brain>(slots, needs.brains ? 1 : 0);
  layout.reserve<Route>(slots, needs.brains ? 1 : 0);
  layout.reserve<Animation>(slots, needs.animation ? 1 : 0);
  layout.reserve<Team>(capacity.teams);
  layout.reserve<Projectile>(capacity.projectiles);
  layout.reserve<Effect>(capacity.effects);
  layout.reserve<Override>(capacity.overrides);
  layout.reserve<Prop>(objects.props.size());
  layout.reserve<Platform>(most(&Objects::platforms));
  layout.reserve<Presence>(slots, (most(&Objects::zones) + 31) / 32);
  layout.reserve<Pickup>(most(&Objects::pickups));
  layout.reserve<Spawner>(objects.spawners.size());
  layout.pack();
}

}  // namespace fpssim
