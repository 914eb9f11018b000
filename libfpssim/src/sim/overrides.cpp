#include "sim/overrides.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/error.hpp"
#include "io/text.hpp"
#include "model/capacities.hpp"
#include "model/overridden.hpp"
#include "model/profiles.hpp"
#include "model/read_params.hpp"
#include "sim/placement.hpp"
#include "sim/weapons.hpp"

namespace fpssim {
namespace {

Override read_override(const Sim& sim, uint32_t slot, uint32_t weapon, const Setting& setting,
                       const Node& value) {
  Override change{slot, setting.key, weapon, {}};
  Param alone = *setting.param;
  alone.offset = 0;
  read_param(value, alone, change.value.data(), sim.model.tick_rate);
  return change;
}

// The state's overrides as they would be with this one.
std::vector<Override> overrides_with(const Sim& sim, const Override& change) {
  std::vector<Override> rows(sim.state.overrides().begin(), sim.state.overrides().end());
  if (!replace_override(rows, change)) rows.push_back(change);
  if (const size_t room = sim.state.rows<Override>().size(); rows.size() > room)
    throw Error("capacity.overrides (" + std::to_string(room) + ") is full", Fault::capacity);
  return rows;
}

// What the weapons of all who are left can keep in the air.
int64_t projectiles_needed(const Sim& sim) {
  int64_t count = 0;
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    const std::span<const Weapon> weapons = sim.state.rows_of<Weapon>(slot);
    for (uint32_t i = 0; i < weapons.size() && sim.actor(slot).is_left(); ++i)
      count += weapons[i].carried != 0 ? most_in_flight(sim.weapon_params(slot, i)) : 0;
  }
  return count;
}

void set_weapon_parameter(const Sim& sim, uint32_t slot, const Setting& setting, const Node& value,
                          bool checks_capacity) {
  Weapon* weapon = weapon_in_hand(sim, slot);
  if (weapon == nullptr) value.fail("the actor has no weapon");
  const uint32_t index = sim.actor(slot).weapon;
  const Override change = read_override(sim, slot, index + 1, setting, value);
  WeaponParams params = overridden_weapon(sim.unchanged_weapon(slot, index),
                                          overrides_with(sim, change), slot, index + 1);
  const int64_t more = most_in_flight(params) - most_in_flight(sim.weapon_params(slot, index));
  if (checks_capacity && more > 0)
    check_room_for_projectiles(projectiles_needed(sim) + more, sim.model);
  store_override(sim, change);
  sim.apply_overrides();
  if (setting.param->name == "magazine") params.ammo = weapon->ammo;
  if (setting.param->name == "magazine" || setting.param->name == "ammo")
    fill_weapon(*weapon, params);
}

// Whether the body may not fit, or not stand, where it is.
bool needs_placing_again(const ActorParams& before, const ActorParams& after) {
  const BodyParams& old = before.body;
  const BodyParams& body = after.body;
  return body.radius != old.radius || body.height > old.height ||
         body.crouch_height > old.crouch_height || body.collision_mask != old.collision_mask ||
         body.solid != old.solid || after.movement.mode != before.movement.mode;
}

// The wait counts from now. A spawned actor that was not to return has given up its seat and name.
void reschedule_respawn(const Sim& sim, uint32_t slot) {
  Actor& actor = sim.actor(slot);
  if (actor.life != Life::dead || (actor.respawn_at == 0 && slot >= sim.model.actors.size()))
    return;
  const Ticks delay = sim.params(slot).health.respawn_delay;
  actor.respawn_at = delay == never ? 0 : sim.now() + delay;
}

void set_actor_parameter(const Sim& sim, uint32_t slot, const Setting& setting, const Node& value) {
  Actor& actor = sim.actor(slot);
  if (setting.table == &brain_table && !sim.profile(slot).machine)
    value.fail("the actor has no brain");
  const Override change = read_override(sim, slot, 0, setting, value);
  const ActorParams before = sim.params(slot);
  const ActorParams params =
      overridden_params(sim.profile(slot), overrides_with(sim, change), slot);
  check_consistent(params);
  if (actor.alive() && needs_placing_again(before, params)) {
    const Motion& motion = actor.motion;
    const Place place = find_place(sim,
                                   {params, slot, actor.team, PositionKind::given, motion.position,
                                    motion.velocity, motion.crouched != 0, Occasion::edit},
                                   Random(0));
    if (place.refusal != Refusal::none) value.fail(describe(place.refusal));
    actor.motion = place.motion;
  }
  store_override(sim, change);
  sim.apply_overrides();
  actor.motion.resting = 0;
  actor.motion.clearing = {};
  actor.pitch = clamp(actor.pitch, params.body.min_pitch, params.body.max_pitch);
  const bool is_unhurt = actor.health == before.health.max;
  actor.health = is_unhurt ? params.health.max : min(actor.health, params.health.max);
  if (params.health.respawn_delay != before.health.respawn_delay) reschedule_respawn(sim, slot);
}

}  // namespace

void store_override(const Sim& sim, const Override& change) {
  if (!replace_override(sim.state.overrides(), change))
    sim.state.rows<Override>()[sim.game().override_count++] = change;
  sim.actor(change.slot).has_overrides = 1;
}

void set_parameter(const Sim& sim, uint32_t slot, const Edit& edit) {
  const std::string name = lower_case(edit.name);
  const Json json =
      concerning(printable(name), Fault::input, [&] { return parse_json(edit.value); });
  const Node node(json, printable(name));
  if (name == "health") {
    Actor& actor = sim.actor(slot);
    if (!actor.alive()) node.fail("the actor is dead");
    actor.health = static_cast<float>(node.number(0, sim.params(slot).health.max));
    actor.attacker = 0;
    return;
  }
  const Setting& setting = require_setting(name);
  if (setting.table != &weapon_table) return set_actor_parameter(sim, slot, setting, node);
  set_weapon_parameter(sim, slot, setting, node, edit.checks_capacity);
}

}  // namespace fpssim
