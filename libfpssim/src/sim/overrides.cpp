#include "sim/overrides.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/error.hpp"
#include "io/text.hpp"
#include "model/profiles.hpp"
#include "model/read_params.hpp"
#include "sim/placement.hpp"
#include "sim/weapons.hpp"

namespace fpssim {
namespace {

// Nothing after this may be refused.
void store_override(const Sim& sim, uint32_t slot, const Setting& setting, uint32_t weapon,
                    const std::byte* group) {
  const std::span<Override> used = sim.state.overrides();
  auto row = std::find_if(used.begin(), used.end(),
                          [&](const Override& o) {
                            return o.slot == slot && o.key == setting.key && o.weapon == weapon;
                          }) -
             used.begin();
  const std::span<Override> rows = sim.state.rows<Override>();
  if (static_cast<size_t>(row) == rows.size()) {
    throw Error("capacity.overrides (" + std::to_string(rows.size()) + ") is full",
                Fault::capacity);
  }
  if (static_cast<size_t>(row) == used.size()) ++sim.game().override_count;
  rows[row] = {slot, setting.key, weapon, {}};
  std::memcpy(rows[row].value.data(), group + setting.param->offset, size_of(setting.param->type));
  sim.actor(slot).has_overrides = 1;
  sim.apply_overrides();
}

void set_weapon_parameter(const Sim& sim, uint32_t slot, const Setting& setting,
                          const Node& value) {
  Weapon* weapon = weapon_in_hand(sim, slot);
  if (weapon == nullptr) value.fail("the actor has no weapon");
  const uint32_t index = sim.actor(slot).weapon;
  WeaponParams params = sim.weapon_params(slot, index);
  read_param(value, *setting.param, &params, sim.model.tick_rate);
  store_override(sim, slot, setting, index + 1, reinterpret_cast<std::byte*>(&params));
  if (setting.param->name == "magazine") params.ammo = weapon->ammo;
  if (setting.param->name == "magazine" || setting.param->name == "ammo")
    fill_weapon(*weapon, params);
}

void set_actor_parameter(const Sim& sim, uint32_t slot, const Setting& setting, const Node& value) {
  Actor& actor = sim.actor(slot);
  if (setting.table == &brain_table && !sim.profile(slot).machine)
    value.fail("the actor has no brain");
  ActorParams params = sim.params(slot);
  std::byte* group = reinterpret_cast<std::byte*>(&params) + setting.group_offset;
  read_param(value, *setting.param, group, sim.model.tick_rate);
  check_consistent(params);

  // A body that has changed must still fit where it is.
  Motion motion = actor.motion;
  const BodyParams& body = params.body;
  const BodyParams& old = sim.params(slot).body;
  const bool grew = body.radius != old.radius || body.height > old.height ||
                    body.crouch_height > old.crouch_height ||
                    body.collision_mask != old.collision_mask || body.solid != old.solid;
  if (grew && actor.alive()) {
    const Place place = find_place(sim,
                                   {params, slot, actor.team, PositionKind::given, motion.position,
                                    motion.velocity, motion.crouched != 0},
                                   Random(0));
    if (place.refusal != Refusal::none) value.fail(describe(place.refusal));
    motion = place.motion;
  }
  store_override(sim, slot, setting, 0, group);
  actor.motion = motion;
  actor.motion.resting = 0;
  actor.motion.clearing = {};
  actor.health = min(actor.health, params.health.max);
}

void set_setting(const Sim& sim, uint32_t slot, const Setting& setting, const Node& value) {
  if (setting.table == &weapon_table) return set_weapon_parameter(sim, slot, setting, value);
  set_actor_parameter(sim, slot, setting, value);
}

}  // namespace

void set_number(const Sim& sim, uint32_t slot, const Setting& setting, double value) {
  set_setting(sim, slot, setting, Node(Json(value), std::string(setting.param->name)));
}

void set_parameter(const Sim& sim, uint32_t slot, std::string_view path, std::string_view value) {
  const std::string name = lower_case(path);
  const Json json = concerning(printable(name), Fault::input, [&] { return parse_json(value); });
  const Node node(json, printable(name));
  if (name == "health") {
    Actor& actor = sim.actor(slot);
    if (!actor.alive()) node.fail("the actor is dead");
    actor.health = static_cast<float>(node.number(0, sim.params(slot).health.max));
    actor.attacker = 0;
    return;
  }
  set_setting(sim, slot, require_setting(name), node);
}

}  // namespace fpssim
