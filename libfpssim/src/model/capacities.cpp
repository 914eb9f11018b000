#include "model/capacities.hpp"

#include <algorithm>
#include <set>

#include "io/error.hpp"
#include "model/document.hpp"
#include "model/read_variety.hpp"

namespace fpssim {
namespace {

constexpr int64_t default_spare_actors = 4;

int64_t most_in_flight(const WeaponParams& weapon) {
  if (weapon.kind != WeaponKind::projectile) return 0;
  return weapon.pellets *
         std::min<int64_t>(weapon.lifetime / std::max(weapon.interval, 1) + 1, 1024);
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

void plan_state(Model& model, const Capacity& given) {
  const Objects& objects = model.objects;
  Needs needs;
  for (const ListedActor& actor : model.actors) needs.add(model.profiles[actor.profile], 1);
  const int64_t listed = needs.actors;
  for (const SpawnerSpec& spawner : objects.spawners)
    needs.add(model.profiles[spawner.profile], most_at_once(spawner.params));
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
  capacity.projectiles =
      resolve("projectiles", given.projectiles, 0,
              needs.projectiles + (spare > 0 ? std::max<int64_t>(16, 4 * spare) : 0));
  capacity.effects = resolve("effects", given.effects, 0, 32);
  capacity.overrides =
      resolve("overrides", given.overrides, 0,
              24 + capacity.actors + static_cast<int64_t>(overrides_for(model.task.variety)));
  capacity.events = resolve(
      "events", given.events, 1,
      32 + needs.events + 4 * static_cast<int64_t>(most_on_a_level(model, count_of)) + 10 * spare);

  const auto slots = static_cast<uint32_t>(capacity.actors);
  const auto most = [&](auto list) {
    return most_on_a_level(model, [&](const Objects& all) { return (all.*list).size(); });
  };
  StateLayout& layout = model.layout;
  layout.reserve<Game>(1);
  layout.reserve<Actor>(slots);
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
