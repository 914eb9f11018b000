

#include "compiler/scenario/capacities.hpp"

#include <algorithm>
#include <set>

#include "compiler/scenario/document.hpp"
#include "compiler/scenario/logic/logic_room.hpp"
#include "compiler/scenario/task/drawn_profiles.hpp"
#include "compiler/scenario/task/sensor_room.hpp"
#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

constexpr int64_t default_spare_actors = 4;

// What is drawn for an archetype is copied to each of its actors.
int64_t overrides_for(const Randomization& randomization, int64_t actors) {
  int64_t count = 0;
  for (const RandomRange& range : randomization.ranges) {
    const bool is_inherited =
        range.slot > Override::rules_slot && range.weapon != Override::named_weapon;
    if (range.setting != nullptr) count += is_inherited ? 1 + actors : 1;
  }
  return count;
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

int64_t most_hits(const WeaponParams& weapon) {
  return int64_t{weapon.pellets} * (1 + weapon.pierce);
}

// How many different values other than zero `key` gives for the pickups of one level.
template <class Key>
uint32_t most_different(const Model& model, std::string_view what, Key key) {
  constexpr size_t limit = 64;
  const size_t most = most_on_a_level(model, [&](const Objects& objects) {
    std::set<uint64_t> keys{0};
    for (const PickupSpec& pickup : objects.pickups) keys.insert(key(pickup));
    return keys.size() - 1;
  });
  if (most > limit)
    throw Error("pickups: more than the limit of " + std::to_string(limit) + " different " +
                std::string(what));
  return static_cast<uint32_t>(most);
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
    // A built-in that the scenario never mentions costs it no more than one weapon.
    const int64_t own = std::ssize(profile.weapons);
    weapons = std::max(weapons, profile.customised ? own : std::min<int64_t>(own, 1));
    brains |= profile.machine != nullptr;
    animation |= profile.animated;
  }

  void add(const Profile& profile, int64_t count) {
    add_systems(profile);
    weapons = std::max<int64_t>(weapons, std::ssize(profile.weapons));
    actors += count;
    players += profile.player ? count : 0;
    if (profile.team != own_team) teams.insert(profile.team);
    int64_t pellets = 1;
    for (const WeaponParams& weapon : profile.weapons) {
      pellets = std::max<int64_t>(pellets, most_hits(weapon));
      projectiles += count * most_in_flight(weapon);
    }
    events += count * (8 + 2 * pellets);
  }

  // Returns how many different weapons lie about on all levels together, or are given.
  int64_t add_pickups(const Scenario& scenario) {
    std::vector<WeaponParams> found;
    for (const BakedLevel& level : scenario.baked_levels)
      add_weapons(level.objects->pickups, found);
    for (const NamedWeapon* given : scenario.logic_needs.weapons)
      add_weapon(given->params, actors, found);
    return static_cast<int64_t>(found.size());
  }

  void add_weapons(const std::span<const PickupSpec> pickups, std::vector<WeaponParams>& found) {
    for (const PickupSpec& pickup : pickups) {
      if (pickup.params.kind == PickupKind::weapon)
        add_weapon(pickup.weapon, pickup.params.players_only ? players : actors, found);
    }
  }

  void add_weapon(const WeaponParams& weapon, int64_t holders, std::vector<WeaponParams>& found) {
    if (std::ranges::find(found, weapon) != found.end()) return;
    found.push_back(weapon);
    projectiles += holders * most_in_flight(weapon);
    events += holders * 2 * most_hits(weapon);
  }
};

// Of the listed actors, with whatever may be drawn for them, of the spawners and of `spawn`.
Needs needs_of(const Scenario& scenario, const Randomization& randomization) {
  Needs needs;
  const std::map<uint32_t, DrawnProfile> drawn =
      drawn_profiles(scenario, randomization, Demand::most);
  for (uint32_t slot = 0; slot < scenario.actors.size(); ++slot) {
    needs.add(drawn.contains(slot) ? static_cast<const Profile&>(drawn.at(slot))
                                   : scenario.profiles[scenario.actors[slot].profile],
              1);
  }
  for (const SpawnerSpec& spawner : scenario.objects.spawners)
    needs.add(scenario.profiles[spawner.profile], most_at_once(spawner.params));
  const LogicRoom logic = room_for_logic(scenario.logic, needs.actors);
  for (const uint32_t profile : logic.spawned)
    needs.add(scenario.profiles[profile], logic.spawned.size() < 64 ? 4 : 1);
  needs.teams.insert(logic.teams.begin(), logic.teams.end());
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

void reserve_for_logic(Scenario& scenario) {
  StateLayout& layout = scenario.layout;
  const Capacity& capacity = scenario.capacity;
  const Logic& logic = scenario.logic;
  const int32_t teams = capacity.teams + capacity.actors;
  const bool has_rounds = scenario.rules.rounds > 0;
  layout.reserve<Round>(has_rounds ? 1 : 0);
  layout.reserve<RoundScore>(has_rounds ? teams : 0);
  layout.reserve<WorldVariable>(logic.variables[FPS_SCOPE_WORLD].size());
  layout.reserve<TeamVariable>(teams, logic.variables[FPS_SCOPE_TEAM].size());
  layout.reserve<ActorVariable>(capacity.actors, logic.variables[FPS_SCOPE_ACTOR].size());
  layout.reserve<TriggerState>(
      std::ranges::any_of(logic.triggers, &TriggerSpec::once) ? logic.triggers.size() : 0);
  layout.reserve<Timer>(capacity.timers);
  // One more, for saying that the rest are in use.
  layout.reserve<PendingEvent>(capacity.pending_events + 1);
  layout.reserve<UserBytes>((capacity.user_bytes + sizeof(UserBytes) - 1) / sizeof(UserBytes));
}

}  // namespace

int64_t spare_actors(const Defaults& defaults) {
  const std::optional<Node> stored = defaults.stored(capacity_table, "spare_actors");
  return stored ? stored->whole(0, max_actors) : default_spare_actors;
}

void check_room_for_projectiles(int64_t count, const Model& model) {
  if (has_room_for_projectiles(model, count)) return;
  throw Error("capacity.projectiles (" + std::to_string(model.capacity.projectiles) +
                  ") is too small for this; give the scenario " +
                  std::to_string(std::min<int64_t>(count, max_projectiles)),
              Fault::capacity);
}

void check_room_for(const Randomization& randomization, const Scenario& scenario) {
  if (overrides_for(randomization, scenario.capacity.actors) > scenario.capacity.overrides) {
    throw Error("capacity.overrides (" + std::to_string(scenario.capacity.overrides) +
                ") is too small for this");
  }
  if (std::ranges::equal(randomization.ranges, scenario.task.randomization.ranges)) return;
  Needs needs = needs_of(scenario, randomization);
  needs.add_pickups(scenario);
  check_room_for_projectiles(needs.projectiles, scenario);
}

void plan_state(Scenario& scenario, const Capacity& given) {
  Needs needs = needs_of(scenario, scenario.task.randomization);
  const auto listed = static_cast<int64_t>(scenario.actors.size());
  Capacity& capacity = scenario.capacity;
  const int64_t late_players = std::max<int64_t>(given.players - needs.players, 0);
  capacity.actors =
      resolve("actors", given.actors, listed,
              needs.actors + std::max(spare_actors(defaults_of(scenario)), late_players));
  const int64_t spare = std::max<int64_t>(capacity.actors - needs.actors, 0);
  const int64_t least_weapons = needs.weapons;
  // Any archetype can be spawned into a spare slot.
  if (capacity.actors > listed) {
    for (const auto& [name, index] : scenario.archetypes)
      needs.add_systems(scenario.profiles[index]);
  }
  const auto teams = static_cast<int64_t>(needs.teams.size());
  capacity.players = resolve("players", given.players, needs.players, needs.players);
  capacity.teams = resolve("teams", given.teams, teams, teams + std::min<int64_t>(spare, 16));
  capacity.weapons =
      resolve("weapons", given.weapons, least_weapons, needs.weapons + needs.add_pickups(scenario));
  capacity.overrides =
      resolve("overrides", given.overrides, 0,
              24 + capacity.actors * (1 + std::ssize(scenario.logic_needs.settings)) +
                  overrides_for(scenario.task.randomization, capacity.actors));
  const bool can_change = capacity.overrides > 0;
  const int64_t for_spawned = spare > 0 ? std::max<int64_t>(64, 4 * spare) : 0;
  const int64_t for_changes =
      can_change && needs.projectiles > 0 ? spare_projectiles(scenario.tick_rate) : 0;
  capacity.projectiles = resolve("projectiles", given.projectiles, 0,
                                 needs.projectiles + std::max(for_spawned, for_changes));
  capacity.effects = resolve("effects", given.effects, 0, 32);
  // A hit and its damage for each pellet that a changed weapon can have.
  const auto changed_shot =
      can_change ? 2 * static_cast<int64_t>(weapon_table.find("pellets")->max) : 0;
  const LogicRoom logic = room_for_logic(scenario.logic, capacity.actors);
  // A few are for a host's own edits.
  capacity.pending_events =
      resolve("pending_events", given.pending_events, 1,
              (scenario.logic.has_statements() ? 16 : 4) + logic.pending_events);
  capacity.timers = resolve("timers", given.timers, 0, logic.timers);
  capacity.user_bytes = given.user_bytes;
  capacity.lag = given.lag;
  const SensorRoom senses = room_for_sensors(scenario);
  capacity.sounds = resolve("sounds", given.sounds, senses.sounds, senses.sounds);
  capacity.maps = resolve("maps", given.maps, senses.maps, senses.maps);
  scenario.looking = senses.looking;
  const int64_t usual_events = 32 + needs.events +
                               4 * static_cast<int64_t>(most_on_a_level(scenario, count_of)) +
                               10 * spare + changed_shot + logic.events + logic.pending_events;
  capacity.events = resolve("events", given.events, 1, usual_events);
  scenario.event_room =
      std::max(capacity.events,
               scenario.logic.has_statements() ? resolve("events", -1, 1, 2 * usual_events) : 0);

  const auto slots = static_cast<uint32_t>(capacity.actors);
  const auto most = [&](auto list) {
    return most_on_a_level(scenario, [&](const Objects& all) { return (all.*list).size(); });
  };
  StateLayout& layout = scenario.layout;
  layout.reserve<Game>(1);
  layout.reserve<Actor>(slots);
  layout.reserve<Start>(slots);
  layout.reserve<Name>(slots - scenario.actors.size());
  layout.reserve<Weapon>(slots, capacity.weapons);
  layout.reserve<SpareAmmo>(
      slots, most_different(scenario, "ammo types",
                            [](const PickupSpec& pickup) { return pickup.ammo_type; }));
  layout.reserve<PowerUp>(slots, most_different(scenario, "effects", [](const PickupSpec& pickup) {
                            return pickup.effect.key;
                          }));
  layout.reserve<Brain>(slots, needs.brains ? 1 : 0);
  layout.reserve<Order>(slots, needs.brains ? 1 : 0);
  layout.reserve<Route>(slots, needs.brains ? 1 : 0);
  layout.reserve<Animation>(slots, needs.animation ? 1 : 0);
  layout.reserve<PastPose>(slots, capacity.lag > 0 ? capacity.lag + 1 : 0);
  layout.reserve<Sound>(slots, capacity.sounds);
  layout.reserve<Explored>(slots, capacity.maps * Explored::side);
  layout.reserve<Sighting>(scenario.looking ? capacity.players : 0, slots);
  layout.reserve<Pilot>(slots, scenario.policies.empty() ? 0 : 1);
  uint32_t memory_size = 0;
  for (const Policy* policy : scenario.policies)
    memory_size = std::max(memory_size, policy->network.memory_size);
  layout.reserve<PolicyMemory>(slots, memory_size);
  layout.reserve<Team>(capacity.teams);
  layout.reserve<Projectile>(capacity.projectiles);
  layout.reserve<Effect>(capacity.effects);
  layout.reserve<Override>(capacity.overrides);
  layout.reserve<Presence>(slots, (most(&Objects::zones) + 31) / 32);
  layout.reserve<Breath>(slots, most_on_a_level(scenario, [](const Objects& all) {
                           return has_zone(all, ZoneKind::water) ? 1 : 0;
                         }));
  for_each_object_kind([&](auto list) {
    using Row = typename SpecIn<decltype(list)>::Row;
    if constexpr (!std::is_void_v<Row>) layout.reserve<Row>(most(list));
  });
  layout.reserve<ObjectSwitch>(most_on_a_level(scenario, count_of));
  reserve_for_logic(scenario);
  layout.pack();
}

}  // namespace fpssim
