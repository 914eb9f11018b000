
#include "host/record/state/state_check.hpp"

#include <algorithm>

#include "compiler/scenario/actors/settings.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/model/overrides.hpp"

namespace fpssim {
namespace {

void require(bool condition, std::string_view what) {
  if (!condition) throw Error("the saved state has an impossible " + std::string(what));
}

// Far above anything that play produces, and far below what could overflow.
void check_magnitudes(const State& state) {
  for (size_t i = 0; i < section_count; ++i) {
    const SectionTable& table = state_table()[i];
    const SectionLayout& layout = state.layout().sections.at(i);
    for (const Field& field : table.fields) {
      if (field.type != Scalar::f32 && field.type != Scalar::i32) continue;
      for (size_t k = 0; k < size_t{layout.rows} * field.count; ++k) {
        const std::byte* at = state.data() + layout.offset + k / field.count * table.row_bytes +
                              field.offset + k % field.count * 4;
        float real = 0;
        int32_t whole = 0;
        std::memcpy(field.type == Scalar::f32 ? static_cast<void*>(&real) : &whole, at, 4);
        require(std::fabs(real) <= 2e9F && whole <= 1'100'000'000 && whole >= -1'100'000'000,
                field.name);
      }
    }
  }
}

void check_game(const Scenario& scenario, const State& state) {
  Game& game = state.game();
  require(game.level < level_count(scenario), "level");
  require(game.status <= FPS_DRAW && game.end_reason <= FPS_END_EDIT, "status");
  if (game.last_id < scenario.actors.size())
    throw Error("the saved state has fewer actors than the scenario lists, so it is of another");
  require(game.last_id < 1'000'000'000, "last id");
  require(game.team_count <= state.rows<Team>().size(), "number of teams");
  require(game.projectile_count <= state.rows<Projectile>().size(), "number of projectiles");
  require(game.override_count <= state.rows<Override>().size(), "number of overrides");
  const std::span<Effect> effects = state.rows<Effect>();
  game.effect_count = remove_rows(effects, [](const Effect& effect) { return effect.kind == 0; });
}

uint32_t profile_of(const Scenario& scenario, const Actor& actor, uint32_t slot) {
  if (slot < scenario.actors.size()) {
    require(actor.id == slot + 1 && actor.archetype == 0, "actor id");
    return scenario.actors[slot].profile;
  }
  require(actor.id > scenario.actors.size(), "actor id");
  require(actor.spawner <= scenario.objects.spawners.size(), "spawner");
  if (actor.spawner != 0) return scenario.objects.spawners[actor.spawner - 1].profile;
  const auto found =
      std::find_if(scenario.archetypes.begin(), scenario.archetypes.end(),
                   [&](const auto& entry) { return short_key(entry.first) == actor.archetype; });
  if (found == scenario.archetypes.end())
    throw Error("the scenario lacks the archetype of the actor with id " +
                std::to_string(actor.id));
  return found->second;
}

void check_brain(const State& state, const Profile& profile, uint32_t slot) {
  if (profile.machine == nullptr) {
    for (const Brain& brain : state.rows_of<Brain>(slot))
      require(brain.unreported_previous == 0, "brain state");
    return;
  }
  const Brain& brain = state.rows<Brain>()[slot];
  require(profile.machine->find(brain.state) != nullptr, "brain state");
  require(
      brain.unreported_previous == 0 || profile.machine->find(brain.unreported_previous) != nullptr,
      "brain state");
  require(brain.visible == 0 || brain.target != 0, "target");
  require(brain.marker < std::max<size_t>(profile.markers.size(), 1), "marker");
}

void check_route(const Route& route) {
  require(route.count <= Route::window && route.next <= route.count, "route");
  // The link's number is checked where it is used, since a change of body changes the navmesh.
  require(route.link_stage <= static_cast<uint8_t>(LinkStage::riding), "route");
}

void check_animation(const Animation& animation) {
  const auto within = [](float value, float most) { return value >= -1e-3F && value <= most; };
  require(within(animation.walk, 1.001F) && within(animation.shoot, 1.001F), "animation");
  for (const float speed : animation.directions) require(within(speed, 4 * max_speed), "animation");
  require(within(animation.move_frame, 1e7F) && within(animation.shoot_frame, 1e7F), "animation");
}

void check_actor(const Scenario& scenario, const State& state, uint32_t slot) {
  Actor& actor = state.rows<Actor>()[slot];
  if (actor.id == 0 && slot >= scenario.actors.size())
    return require(actor.life == Life::empty && actor.respawn_at == 0 && actor.seat == 0,
                   "actor id");
  actor.profile = profile_of(scenario, actor, slot);
  require(actor.id <= state.game().last_id, "actor id");
  require(actor.life >= Life::alive && actor.life <= Life::removed, "life");
  require(actor.respawn_at == 0 || actor.life == Life::dead, "respawn");
  require(actor.home_kind <= PositionKind::spawn, "home");
  require(actor.seat <= state.rows<Actor>().size(), "player");
  require(length(actor.motion.velocity) <= 2 * max_speed, "velocity");
  require(length(state.rows<Start>()[slot].velocity) <= 2 * max_speed, "velocity");
  require(length(actor.motion.position) <= 10 * max_coordinate, "position");
}

void check_weapons(const Scenario& scenario, const State& state, uint32_t slot) {
  const Actor& actor = state.rows<Actor>()[slot];
  const Profile& profile = scenario.profiles[actor.profile];
  const std::span<const Weapon> weapons = state.rows_of<Weapon>(slot);
  require(profile.weapons.size() <= weapons.size() &&
              actor.weapon < std::max<size_t>(weapons.size(), 1),
          "weapon");
  for (size_t i = 0; i < weapons.size(); ++i) {
    const uint32_t carried = weapons[i].carried;
    const std::span<const PickupSpec> pickups =
        scenario.baked_level(state.game().level).objects->pickups;
    const bool was_picked_up =
        carried - 2 < pickups.size() && pickups[carried - 2].params.kind == PickupKind::weapon;
    const bool was_given =
        std::ranges::count(scenario.logic.weapons, carried, &NamedWeapon::key) != 0;
    require(carried == (i < profile.weapons.size() ? 1U : 0U) || was_picked_up || was_given,
            "weapon");
  }
}

void check_supplies(const Scenario& scenario, const State& state, uint32_t slot) {
  Actor& actor = state.rows<Actor>()[slot];
  require(actor.armor >= 0, "armor");
  for (const SpareAmmo& spare : state.rows_of<SpareAmmo>(slot)) require(spare.rounds >= 0, "ammo");
  const size_t pickups = scenario.baked_level(state.game().level).objects->pickups.size();
  for (const PowerUp& power_up : state.rows_of<PowerUp>(slot)) {
    if (power_up.ends_at == 0) continue;
    require(actor.alive() && power_up.pickup < pickups, "power-up");
    actor.has_power_ups = 1;
  }
}

void check_objects(const Scenario& scenario, const State& state) {
  const std::span<const PlatformSpec> platforms =
      scenario.baked_level(state.game().level).objects->platforms;
  for (size_t i = 0; i < platforms.size(); ++i)
    require(state.rows<Platform>()[i].waypoint < platforms[i].waypoints.size(), "waypoint");
  for (const Prop& prop : state.rows<Prop>())
    require(length(prop.velocity) <= 4 * max_speed && length(prop.ground_normal) < 1.01F, "prop");
  for (const Spawner& spawner : state.rows<Spawner>()) require(spawner.due <= max_actors, "wave");
}

void check_logic(const Scenario& scenario, const State& state) {
  for (const Order& order : state.rows<Order>()) require(order.kind <= OrderKind::hold, "order");
  for (const Platform& platform : state.rows<Platform>())
    require(platform.order <= PlatformOrder::driven, "order");
  for (const ObjectSwitch& object : state.rows<ObjectSwitch>())
    require(object.status <= ObjectStatus::removed, "object");
  for (const Timer& timer : state.rows<Timer>())
    require(timer.due_at == 0 || timer.trigger < scenario.logic.triggers.size(), "timer");
  for (const PendingEvent& pending : state.rows<PendingEvent>())
    require(pending.kind < event_kind_names.size() && pending.kind != FPS_EVENT_END, "event");
  for (const Round& round : state.rows<Round>())
    require(round.began_at <= state.game().tick, "round");
}

void check_overrides(const Scenario& scenario, const State& state) {
  const std::span<Actor> actors = state.rows<Actor>();
  std::map<uint32_t, std::vector<Override>> changed;
  for (const Override& change : state.overrides()) {
    const Setting* setting =
        (change.slot == Override::rules_slot ? find_rule_setting : find_setting)(change.key);
    require(setting != nullptr, "override");
    require((setting->table == &weapon_table) == (change.weapon != 0), "override");
    Param alone = *setting->param;
    alone.offset = 0;
    require(holds_valid_value(alone, change.value.data(), scenario.tick_rate), alone.name);
    if (!change.is_an_actors()) continue;
    require(change.slot < actors.size() && actors[change.slot].id != 0, "override");
    actors[change.slot].has_overrides = 1;
    changed[change.slot].push_back(change);
  }
  for (const auto& [slot, rows] : changed)
    check_consistent(overridden_params(scenario.profiles[actors[slot].profile], rows, slot));
}

}  // namespace

void check_actors_and_find_profiles(const Scenario& scenario, const State& state) {
  check_game(scenario, state);
  for (uint32_t slot = 0; slot < state.rows<Actor>().size(); ++slot)
    check_actor(scenario, state, slot);
}

void check_the_rest(const Scenario& scenario, const State& state) {
  check_magnitudes(state);
  for (uint32_t slot = 0; slot < state.rows<Actor>().size(); ++slot) {
    const Actor& actor = state.rows<Actor>()[slot];
    check_supplies(scenario, state, slot);
    if (actor.id == 0) continue;
    check_weapons(scenario, state, slot);
    check_brain(state, scenario.profiles[actor.profile], slot);
  }
  for (const Pilot& pilot : state.rows<Pilot>()) {
    for (uint32_t i = 0; i < pilot.command.size(); ++i) {
      const float value = pilot.command.at(i);
      require(is_axis(Control{i}) ? std::fabs(value) <= 1 : value >= 0 && value <= max_weapons,
              "command");
    }
  }
  for (const Route& route : state.rows<Route>()) check_route(route);
  for (const Animation& animation : state.rows<Animation>()) check_animation(animation);
  for (const Name& name : state.rows<Name>())
    require(name.text.back() == '\0' && is_utf8(name.text.data()), "name");
  check_objects(scenario, state);
  check_logic(scenario, state);
  check_overrides(scenario, state);
}

}  // namespace fpssim
