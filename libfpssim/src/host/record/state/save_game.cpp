

#include "host/record/state/save_game.hpp"

#include <algorithm>

#include "compiler/release.hpp"
#include "compiler/support/columns.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "host/edit/refusals.hpp"
#include "host/edit/workspace.hpp"
#include "host/record/state/saved_logic.hpp"
#include "host/record/state/state_check.hpp"
#include "host/record/state/state_codec.hpp"
#include "runtime/motion/controller.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/space/obstacles.hpp"
#include "runtime/sim/space/placement.hpp"

namespace fpssim {
namespace {

uint64_t origin_key(const BakedLevel& level) {
  const WorldPoint& origin = level.geometry->origin;
  return name_key({reinterpret_cast<const char*>(&origin), sizeof origin});
}

bool is_same_level(const Record& record, const BakedLevel& level) {
  if (record.value<uint64_t>("level_origin") != origin_key(level)) return false;
  if (record.value<uint64_t>("level_mesh") == level.geometry->mesh_hash) return true;
  // Another release may make other triangles of the same description.
  return record.bytes("release") != release &&
         record.value<uint64_t>("level_description") == level.description_key;
}

// The listed actors, then the level's objects, in the order of their ids.
struct Cast {
  std::vector<std::string> names;
  std::vector<std::string> kinds;  // an actor's archetype, or what kind of object it is

  std::string describe(size_t index) const {
    if (index >= std::min(names.size(), kinds.size())) return "nothing";
    return in_quotes(names[index]) + " (" + printable(kinds[index]) + ")";
  }
};

Cast cast_of(const Scenario& scenario, const BakedLevel& level) {
  Cast cast;
  for (const ListedActor& actor : scenario.actors) {
    cast.names.emplace_back(actor.name);
    cast.kinds.emplace_back(scenario.profiles[actor.profile].archetype);
  }
  for_each_object_kind([&](auto list) {
    for (const auto& spec : level.objects->*list) {
      cast.names.push_back(scenario.object_names[spec.id - 1]);
      cast.kinds.push_back(std::string(spec.kind.singular()) + " " + std::to_string(spec.id));
    }
  });
  return cast;
}

// Its own weapons come first, and then those that it has picked up. New ones are still to be
// filled.
void adapt_weapon_list(const State& state, const Profile& profile, uint32_t slot,
                       std::span<const Weapon> saved) {
  constexpr uint32_t gone = max_weapons;
  const std::span<Weapon> weapons = state.rows_of<Weapon>(slot);
  std::array<uint32_t, max_weapons> moved_to{};
  moved_to.fill(gone);
  size_t count = std::min(profile.weapons.size(), weapons.size());
  for (size_t i = 0; i < count; ++i)
    weapons[i] = {.carried = 1, .ammo = endless, .magazine = endless};
  for (uint32_t i = 0; i < std::min<size_t>(saved.size(), max_weapons); ++i) {
    if (saved[i].carried == 1 && i < std::min(profile.weapons.size(), count)) moved_to.at(i) = i;
    // One that was given with no place free has taken that of another.
    if (saved[i].carried > 1 && i < weapons.size() && count == weapons.size()) moved_to.at(i) = i;
    if (saved[i].carried > 1 && count < weapons.size()) moved_to.at(i) = count++;
    if (moved_to.at(i) != gone) weapons[moved_to.at(i)] = saved[i];
  }
  const auto place_of = [&](uint32_t index) { return index < gone ? moved_to.at(index) : gone; };
  Actor& actor = state.rows<Actor>()[slot];
  actor.weapon = place_of(actor.weapon) % gone;
  for (Override& change : state.overrides()) {
    if (change.slot == slot && change.weapon != 0) change.weapon = place_of(change.weapon - 1) + 1;
  }
  state.game().override_count = remove_rows(
      state.overrides(), [&](const Override& o) { return o.slot == slot && o.weapon > gone; });
}

void adapt_brain(const State& state, const Profile& profile, uint32_t slot) {
  for (Brain& brain : state.rows_of<Brain>(slot)) {
    const StateMachine* machine = profile.machine;
    if (machine == nullptr || machine->find(brain.state) == nullptr) {
      const uint32_t now = state.game().tick;
      brain = machine == nullptr
                  ? Brain{}
                  : Brain{.state = short_key(machine->start), .entered_at = now, .seen_at = now};
      state.rows<Route>()[slot] = {};
    } else if (machine->find(brain.unreported_previous) == nullptr) {
      brain.unreported_previous = 0;
    }
    if (brain.marker >= profile.markers.size()) brain.marker = 0;
  }
}

// The rows whose shape follows from a profile.
void adapt_rows(const Record& record, const Scenario& scenario, const State& state) {
  const SectionTable& table = state_table()[section_of<Weapon>()];
  const std::vector<Weapon> weapons = get_rows<Weapon>(record, table);
  const size_t width = stored_width(record, table);
  std::ranges::fill(state.rows<Weapon>(), Weapon{});
  for (uint32_t slot = 0; slot < state.rows<Actor>().size(); ++slot) {
    const Actor& actor = state.rows<Actor>()[slot];
    if (actor.id == 0) continue;
    const Profile& profile = scenario.profiles[actor.profile];
    const size_t first = std::min(slot * width, weapons.size());
    adapt_weapon_list(state, profile, slot,
                      std::span(weapons).subspan(first, std::min(width, weapons.size() - first)));
    adapt_brain(state, profile, slot);
  }
}

// An amount that had no limit and has one starts full.
int32_t within(int32_t amount, int32_t limit) {
  return amount == endless || limit == endless ? limit : std::min(amount, limit);
}

void adapt_supplies(const SimView& sim, const State& state, uint32_t slot) {
  Actor& actor = state.rows<Actor>()[slot];
  actor.health = min(actor.health, most_health(sim.params(slot).health));
  actor.armor = min(actor.armor, most_armor(sim.params(slot).health));
  const std::span<Weapon> weapons = state.rows_of<Weapon>(slot);
  for (uint32_t i = 0; i < weapons.size() && weapons[i].carried != 0; ++i) {
    const WeaponParams params = sim.weapon_params(slot, i);
    Weapon& weapon = weapons[i];
    weapon.ammo =
        weapon.ammo == endless ? params.ammo : within(weapon.ammo, ammo_limit(sim, slot, i));
    weapon.magazine = within(weapon.magazine, params.magazine);
    if (weapon.ammo != endless) weapon.magazine = std::min(weapon.magazine, weapon.ammo);
  }
}

// A wait to respawn is no longer than the delay now is.
void adapt_respawn(const SimView& sim, const State& state, uint32_t slot) {
  uint32_t& due = state.rows<Actor>()[slot].respawn_at;
  const Ticks delay = sim.params(slot).health.respawn_delay;
  due = delay == never ? 0 : std::min(due, sim.now() + std::max(delay, 1));
}

void adapt_objects(const SimView& sim, const State& state) {
  for (const PropSpec& spec : sim.objects().props) {
    // A prop that cannot be destroyed has a health of 0.
    Prop& prop = state.rows<Prop>()[spec.id - 1];
    const float most = spec.params.health == unlimited ? 0 : spec.params.health;
    if (prop.exists != 0) prop.health = prop.health == 0 ? most : min(prop.health, most);
  }
  for (size_t i = 0; i < sim.objects().pickups.size(); ++i) {
    const PickupSpec& spec = sim.objects().pickups[i];
    Pickup& pickup = state.rows<Pickup>()[i];
    if (!spec.is_random && pickup.was_put == 0) pickup.position = sim.local(spec.position);
    const Ticks delay = spec.drop != 0 ? sim.rules().drop_lifetime : spec.params.respawn_delay;
    pickup.back_at = delay == never ? 0 : std::min(pickup.back_at, sim.now() + std::max(delay, 1));
  }
}

// A body that has grown into the level is moved, and one that has lost its ground wakes.
void adapt_body(const SimView& sim, const State& state, uint32_t slot) {
  constexpr float noticeable = 0.01F;  // metres
  Actor& actor = state.rows<Actor>()[slot];
  const ActorParams& params = sim.params(slot);
  Motion settled = actor.motion;
  const Bounds around = grown(
      bounds_of(Capsule{settled.position, params.body.radius, params.body.height}), noticeable);
  if (settle_body(params, settled, noticeable, noticeable,
                  obstacles_for(sim, slot, around, WithActors::no), sim.scratch.motion)) {
    if (settled.grounded == 0) actor.motion.resting = 0;
    return;
  }
  const Place place = find_place(sim,
                                 {params, slot, actor.team, PositionKind::given, settled.position,
                                  settled.velocity, settled.crouched != 0},
                                 Random(0));
  check_refusal(sim.model, place.refusal, in_quotes(sim.name(slot)));
  actor.motion = place.motion;
}

}  // namespace

void put_identity(Record& record, const Scenario& scenario, uint32_t level) {
  const BakedLevel& own = scenario.baked_level(level);
  const Cast cast = cast_of(scenario, own);
  record.put_bytes("release", release);
  record.put_bytes("scenario_name", scenario.name);
  record.put_value("tick_rate", scenario.tick_rate);
  record.put_value("level_origin", origin_key(own));
  record.put_value("level_mesh", own.geometry->mesh_hash);
  record.put_value("level_description", own.description_key);
  record.put_names("cast_names", cast.names);
  record.put_names("cast_kinds", cast.kinds);
  put_logic_names(record, scenario);
}

void check_identity(const Record& record, const Scenario& scenario) {
  if (!record.has("level_mesh")) return;
  const auto index = record.value<uint32_t>("game.level");
  const auto called = [](std::string_view name) {
    return name.empty() ? "a scenario with no name" : in_quotes(name);
  };
  if (index >= level_count(scenario) || !is_same_level(record, scenario.baked_level(index))) {
    throw Error("it is of another level: level " + std::to_string(index) + " of " +
                called(record.bytes("scenario_name")) + ", which " + called(scenario.name) +
                " does not have");
  }
  if (const auto rate = record.value<int32_t>("tick_rate"); rate != scenario.tick_rate) {
    throw Error("it has tick_rate " + std::to_string(rate) + ", and the scenario has " +
                std::to_string(scenario.tick_rate));
  }
  const Cast saved{record.names("cast_names"), record.names("cast_kinds")};
  const Cast wanted = cast_of(scenario, scenario.baked_level(index));
  for (size_t i = 0; i < std::max(saved.names.size(), wanted.names.size()); ++i) {
    if (saved.describe(i) != wanted.describe(i)) {
      throw Error("it is of another cast: it has " + saved.describe(i) +
                  " where the scenario has " + wanted.describe(i));
    }
  }
}

std::vector<std::byte> load_state(const Record& record, const Scenario& scenario, Fit fit) {
  if (fit == Fit::exact) return decode_state(record, scenario);
  std::vector<std::byte> bytes = decode_rows(record, scenario, Surplus::drop_what_follows_profiles);
  const State state(scenario.layout, bytes.data());
  check_actors_and_find_profiles(scenario, state);
  adapt_rows(record, scenario, state);
  adapt_logic(record, scenario, state);
  check_the_rest(scenario, state);
  Workspace workspace(scenario);
  const SimView sim = workspace.load(bytes.data());
  adapt_objects(sim, state);
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).id == 0) continue;
    adapt_supplies(sim, state, slot);
    adapt_respawn(sim, state, slot);
    if (sim.actor(slot).alive()) adapt_body(sim, state, slot);
  }
  return bytes;
}

}  // namespace fpssim
