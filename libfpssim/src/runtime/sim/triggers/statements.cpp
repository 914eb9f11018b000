
#include "runtime/sim/triggers/statements.hpp"

#include "runtime/sim/ai/brains.hpp"
#include "runtime/sim/ai/orders.hpp"
#include "runtime/sim/bodies/actor_bodies.hpp"
#include "runtime/sim/bodies/platforms.hpp"
#include "runtime/sim/bodies/props.hpp"
#include "runtime/sim/combat/health.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/items/flags.hpp"
#include "runtime/sim/logic/variables.hpp"
#include "runtime/sim/match/actor_edits.hpp"
#include "runtime/sim/match/game.hpp"
#include "runtime/sim/match/object_edits.hpp"
#include "runtime/sim/match/overrides.hpp"
#include "runtime/sim/match/teams.hpp"
#include "runtime/sim/pilots/pilots.hpp"
#include "runtime/sim/space/objects.hpp"

namespace fpssim {
namespace {

using Arguments = std::span<const Expression>;

// Makes an operation of a function that gives a Refusal.
template <Refusal (*Edit)(Evaluation&, const Sim&, Arguments)>
Value edit(Evaluation& in, const Expression& self) {
  return in.fail(Edit(in, *in.editor, self.arguments));
}

// Calls the verb only if all the arguments could be worked out.
template <class Verb>
Refusal unless_failed(const Evaluation& in, Verb verb) {
  if (in.has_failed()) return in.failure;
  if constexpr (std::is_void_v<decltype(verb())>) {
    verb();
    return Refusal::none;
  } else {
    return verb();
  }
}

float within(Evaluation& in, const Expression& number, double least, double most) {
  const double given = in.number(number);
  return static_cast<float>(given >= least && given <= most ? given
                                                            : in.fail(Refusal::out_of_range).x);
}

float amount_of(Evaluation& in, const Expression& number) { return within(in, number, 0, 1e9); }

Vec3 velocity_of(Evaluation& in, const Expression& vector) {
  const Value given = in.value(vector);
  const double squared = given.x * given.x + given.y * given.y + given.z * given.z;
  return to_local(squared <= square(max_speed) ? given : in.fail(Refusal::out_of_range), {});
}

// From the arguments `place, yaw, pitch, velocity`. A place with a text is "random" or "spawn".
Placement placement_of(Evaluation& in, Arguments arg) {
  Placement placement{arg[0].text == "random"  ? PositionKind::random
                      : arg[0].text == "spawn" ? PositionKind::spawn
                                               : PositionKind::given};
  if (placement.kind == PositionKind::given) placement.position = in.sim.world(in.place(arg[0]));
  if (is_given(arg[1])) placement.yaw = within(in, arg[1], -1e9, 1e9);
  if (is_given(arg[2])) placement.pitch = within(in, arg[2], -1e9, 1e9);
  if (is_given(arg[3])) placement.velocity = velocity_of(in, arg[3]);
  return placement;
}

// A number from 0, or own_team for any less.
int32_t team_to_join(Evaluation& in, const Expression& team) {
  return std::max(in.whole(team), own_team);
}

ObjectRef object_of_kind(Evaluation& in, const Expression& expression, fps_object_kind kind) {
  const ObjectRef object = in.object(expression);
  if (object.kind != kind) in.fail(Refusal::not_applicable);
  if (!in.has_failed() && !is_present(in.sim, object)) in.fail(Refusal::absent);
  return object;
}

uint32_t slot_with_brain(Evaluation& in, const Expression& actor) {
  const uint32_t slot = in.living_slot(actor);
  if (slot != no_slot && in.sim.profile(slot).machine == nullptr) in.fail(Refusal::not_applicable);
  return slot;
}

uint32_t optional_slot(Evaluation& in, const Expression& actor) {
  if (!is_given(actor)) return no_slot;
  const uint32_t id = in.id(actor);
  if (id != 0 && in.sim.slot_of(id) == no_slot) in.fail(Refusal::absent);
  return in.sim.slot_of(id);
}

uint32_t id_at(const SimView& sim, uint32_t slot) {
  return slot != no_slot ? sim.actor(slot).id : 0;
}

// The first argument is the variable itself.
template <fps_scope Scope>
Refusal assign(Evaluation& in, const Sim& sim, Arguments arg) {
  uint32_t owner = 0;
  if (Scope == FPS_SCOPE_ACTOR) owner = in.slot(arg[0].arguments[0]);
  if (Scope == FPS_SCOPE_TEAM) owner = in.team_row(arg[0].arguments[0]).value_or(0);
  const double value = in.number(arg[1]);
  return unless_failed(in, [&] { set_variable(sim, Scope, owner, index_in(arg[0]), value); });
}

Refusal do_spawn(Evaluation& in, const Sim& sim, Arguments arg) {
  const auto profile = static_cast<uint32_t>(arg[0].constant.y);
  SpawnEdit spawn{profile, sim.model.profiles[profile].team, arg[5].text,
                  placement_of(in, arg.subspan(1))};
  if (is_given(arg[6])) spawn.team = team_to_join(in, arg[6]);
  const uint32_t namesake = spawn.name.empty() ? no_slot : sim.slot_named(spawn.name);
  if (namesake != no_slot &&
      (namesake < sim.model.actors.size() || sim.actor(namesake).is_in_play()))
    return Refusal::name_taken;
  return unless_failed(in, [&] { return spawn_actor(sim, spawn); });
}

Refusal do_teleport(Evaluation& in, const Sim& sim, Arguments arg) {
  const uint32_t slot = in.living_slot(arg[0]);
  const Placement placement = placement_of(in, arg.subspan(1));
  return unless_failed(in, [&] { return teleport_actor(sim, slot, placement); });
}

template <Refusal (*Put)(const Sim&, const ObjectRef&, Vec3)>
Refusal do_put(Evaluation& in, const Sim& sim, Arguments arg) {
  const ObjectRef object = in.object(arg[0]);
  const Vec3 position = in.place(arg[1]);
  return unless_failed(in, [&] { return Put(sim, object, position); });
}

Refusal do_damage(Evaluation& in, const Sim& sim, Arguments arg) {
  const uint32_t slot = in.living_slot(arg[0]);
  const float amount = amount_of(in, arg[1]);
  const uint32_t attacker = optional_slot(in, arg[2]);
  return unless_failed(in, [&] { damage_actor(sim, slot, amount, attacker); });
}

Refusal do_damage_prop(Evaluation& in, const Sim& sim, Arguments arg) {
  const ObjectRef prop = object_of_kind(in, arg[0], FPS_OBJECT_PROP);
  const float amount = amount_of(in, arg[1]);
  const Attack attack{.attacker = id_at(sim, optional_slot(in, arg[2])), .damage = amount};
  if (!in.has_failed() && prop_at(sim, prop.index).health == 0) return Refusal::not_applicable;
  return unless_failed(in,
                       [&] { hit_prop(sim, prop.index, attack, {}, object_position(sim, prop)); });
}

Refusal do_remove(Evaluation& in, const Sim& sim, Arguments arg) {
  const uint32_t slot = in.slot(arg[0]);
  return unless_failed(in, [&] { remove_actor(sim, slot); });
}

template <ObjectStatus Status>
Refusal do_switch(Evaluation& in, const Sim& sim, Arguments arg) {
  const ObjectRef object = in.object(arg[0]);
  return unless_failed(in, [&] {
    return Status == ObjectStatus::enabled ? enable_object(sim, object)
                                           : disable_object(sim, object, Status);
  });
}

// The parameter's constant is its key, or 0 for the present health. A value that was left out is
// null.
Refusal do_set(Evaluation& in, const Sim& sim, Arguments arg) {
  const Setting* setting = find_setting(in.id(arg[1]));
  const uint32_t slot = setting != nullptr ? in.slot(arg[0]) : in.living_slot(arg[0]);
  if (in.has_failed()) return in.failure;
  if (setting == nullptr) {
    const float health = within(in, arg[2], 0, most_health(sim.params(slot).health));
    return unless_failed(in, [&] { set_health(sim, slot, health); });
  }
  const bool is_weapons = setting->table == &weapon_table;
  if (is_weapons ? weapon_in_hand(sim, slot) == nullptr
                 : setting->table == &brain_table && sim.profile(slot).machine == nullptr)
    return Refusal::not_applicable;
  Override change{slot, setting->key, is_weapons ? sim.actor(slot).weapon + 1U : 0};
  const std::optional<Value> value =
      is_given(arg[2]) ? std::optional(in.value(arg[2])) : std::nullopt;
  if (!store_checked(*setting->param, change.value.data(), value, sim.model.tick_rate))
    in.fail(Refusal::out_of_range);
  return unless_failed(in, [&] { return set_parameter(sim, change, true).refusal; });
}

Refusal do_set_prop_health(Evaluation& in, const Sim& sim, Arguments arg) {
  const ObjectRef prop = object_of_kind(in, arg[0], FPS_OBJECT_PROP);
  if (in.has_failed() || in.id(arg[1]) != 0 || prop_at(sim, prop.index).health == 0)
    return Refusal::not_applicable;
  const float health = within(in, arg[2], 0.001, sim.objects().props[prop.index].params.health);
  return unless_failed(in, [&] { set_prop_health(sim, prop.index, health); });
}

Refusal do_set_brain_state(Evaluation& in, const Sim& sim, Arguments arg) {
  const uint32_t slot = slot_with_brain(in, arg[0]);
  const uint32_t number = in.id(arg[1]);
  if (in.has_failed()) return in.failure;
  const std::span<const MachineState> states = sim.profile(slot).machine->states;
  const auto state = std::ranges::find(states, number, &MachineState::number);
  if (state == states.end()) return Refusal::not_applicable;
  set_brain_state(sim, slot, *state);
  return Refusal::none;
}

// The policy's constant is its key, and None is 0.
Refusal do_set_policy(Evaluation& in, const Sim& sim, Arguments arg) {
  const uint32_t slot = in.slot(arg[0]);
  const uint32_t key = std::max(in.id(arg[1]), Pilot::no_policy);
  return unless_failed(in, [&] { set_policy(sim, slot, key); });
}

Refusal do_heal(Evaluation& in, const Sim& sim, Arguments arg) {
  const uint32_t slot = in.living_slot(arg[0]);
  const float amount = amount_of(in, arg[1]);
  return unless_failed(in, [&] { heal(sim, slot, amount); });
}

// A built-in weapon's value is its key, and a pickup's is its id.
Refusal do_give(Evaluation& in, const Sim& sim, Arguments arg) {
  const uint32_t slot = in.living_slot(arg[0]);
  const uint32_t which = in.id(arg[1]);
  if (in.has_failed()) return in.failure;
  if (which >= label_bit)
    return arm_actor(sim, slot, which,
                     std::ranges::find(sim.model.logic.weapons, which, &NamedWeapon::key)->params);
  const ObjectRef pickup = find_object(sim.objects(), which);
  if (pickup.kind != FPS_OBJECT_PICKUP ||
      sim.objects().pickups[pickup.index].params.kind != PickupKind::weapon)
    return Refusal::not_applicable;
  return arm_actor(sim, slot, pickup.index + 2, sim.objects().pickups[pickup.index].weapon);
}

Refusal do_push(Evaluation& in, const Sim& sim, Arguments arg) {
  const uint32_t slot = in.living_slot(arg[0]);
  const Vec3 change = velocity_of(in, arg[1]);
  return unless_failed(in, [&] { push_actor(sim, slot, change); });
}

Refusal do_push_prop(Evaluation& in, const Sim& sim, Arguments arg) {
  const ObjectRef prop = object_of_kind(in, arg[0], FPS_OBJECT_PROP);
  const Vec3 change = velocity_of(in, arg[1]);
  return unless_failed(in, [&] { push_prop(sim, prop.index, change); });
}

Refusal do_respawn(Evaluation& in, const Sim& sim, Arguments arg) {
  const uint32_t slot = in.slot(arg[0]);
  const Refusal refusal = unless_failed(in, [&] { return respawn_actor(sim, slot); });
  if (refusal == Refusal::none) drop_flag_of(sim, slot);
  return refusal;
}

Refusal do_set_team(Evaluation& in, const Sim& sim, Arguments arg) {
  const uint32_t slot = in.slot(arg[0]);
  const int32_t team = team_to_join(in, arg[1]);
  return unless_failed(in, [&] { return set_team(sim, slot, team); });
}

Refusal do_add_score(Evaluation& in, const Sim& sim, Arguments arg) {
  const int32_t team = in.known_team(arg[0]);
  const int32_t points = in.whole(arg[1]);
  return unless_failed(in, [&] { add_score(sim, team, points); });
}

Refusal do_end(Evaluation& in, const Sim& sim, Arguments arg) {
  if (!is_playing(sim.game())) return Refusal::not_applicable;
  if (!is_given(arg[0])) return unless_failed(in, [&] { order_end(sim, std::nullopt); });
  const int32_t winner = in.known_team(arg[0]);
  return unless_failed(in, [&] { order_end(sim, winner); });
}

template <PlatformOrder Wanted>
Refusal do_order_platform(Evaluation& in, const Sim& sim, Arguments arg) {
  const ObjectRef platform = object_of_kind(in, arg[0], FPS_OBJECT_PLATFORM);
  return unless_failed(in, [&] { order_platform(sim, platform.index, Wanted); });
}

Refusal do_move_platform(Evaluation& in, const Sim& sim, Arguments arg) {
  const ObjectRef platform = object_of_kind(in, arg[0], FPS_OBJECT_PLATFORM);
  const Vec3 position = in.place(arg[1]);
  const float seconds = is_given(arg[2]) ? within(in, arg[2], 0, max_duration) : 0;
  if (in.has_failed()) return in.failure;
  const PlatformSpec& spec = sim.objects().platforms[platform.index];
  if (!spec.poses.empty()) return Refusal::not_applicable;
  drive_platform(sim, platform.index, position - sim.local(spec.position), sim.ticks(seconds));
  return Refusal::none;
}

// The compiler has seen to it that the target is an actor for `follow` and `attack`.
Refusal do_order(Evaluation& in, const Sim& sim, Arguments arg) {
  const uint32_t slot = slot_with_brain(in, arg[0]);
  Order order{static_cast<OrderKind>(in.id(arg[1]))};
  const bool has_target = arg.size() > 2 && is_given(arg[2]);
  if (order.kind == OrderKind::follow || order.kind == OrderKind::attack) {
    const uint32_t target = in.slot(arg[2]);
    if (target == slot) in.fail(Refusal::not_applicable);
    order.target = id_at(sim, target);
  } else if (order.kind != OrderKind::none && slot != no_slot) {
    order.position = has_target ? in.place(arg[2]) : sim.actor(slot).motion.position;
  }
  return unless_failed(in, [&] { give_order(sim, slot, order); });
}

Refusal do_signal(Evaluation& in, const Sim& sim, Arguments arg) {
  const uint32_t name = in.id(arg[0]);
  const uint32_t slot = optional_slot(in, arg[1]);
  const float amount = is_given(arg[2]) ? within(in, arg[2], -1e9, 1e9) : 0;
  const Vec3 position = slot != no_slot ? sim.actor(slot).motion.position : sim.local({});
  return unless_failed(in, [&] {
    sim.emit(FPS_EVENT_SIGNAL, id_at(sim, slot), 0, position, {}, amount).state = name;
  });
}

// Its event comes at once, so that it counts in this step, even if the game now ends.
Refusal do_reward(Evaluation& in, const Sim& sim, Arguments arg) {
  const uint32_t slot = in.slot(arg[0]);
  const uint32_t term = in.id(arg[1]);
  const float amount = is_given(arg[2]) ? within(in, arg[2], -1e9, 1e9) : 1;
  const Sim& reporter = in.reporter != nullptr ? *in.reporter : sim;
  return unless_failed(in, [&] {
    reporter
        .emit(FPS_EVENT_REWARD, id_at(sim, slot), 0, sim.actor(slot).motion.position, {}, amount)
        .state = term;
  });
}

// clang-format off
constexpr std::array edit_table{
    Operation{"@assign_world_variable", "", edit<assign<FPS_SCOPE_WORLD>>},
    Operation{"@assign_team_variable", "", edit<assign<FPS_SCOPE_TEAM>>},
    Operation{"@assign_actor_variable", "", edit<assign<FPS_SCOPE_ACTOR>>},
    Operation{"spawn",
              "archetype, place, yaw=number, pitch=number, velocity=vector, name=new_name, "
              "team=team_or_none",
              edit<do_spawn>},
    Operation{"teleport",
              "actor, place, yaw=number, pitch=number, velocity=vector",
              edit<do_teleport>},
    Operation{"teleport", "object, point", edit<do_put<move_object>>},
    Operation{"damage", "actor, number, other=actor", edit<do_damage>},
    Operation{"damage", "prop, number, other=actor", edit<do_damage_prop>},
    Operation{"remove", "actor", edit<do_remove>},
    Operation{"remove", "object", edit<do_switch<ObjectStatus::removed>>},
    Operation{"set", "actor, parameter, value", edit<do_set>},
    Operation{"set", "prop, parameter, number", edit<do_set_prop_health>},
    Operation{"set_brain_state", "actor, state", edit<do_set_brain_state>},
    Operation{"set_policy", "actor, policy", edit<do_set_policy>},
    Operation{"set_policy", "actor, none", edit<do_set_policy>},
    Operation{"heal", "actor, number", edit<do_heal>},
    Operation{"give", "actor, weapon", edit<do_give>},
    Operation{"push", "actor, vector", edit<do_push>},
    Operation{"push", "prop, vector", edit<do_push_prop>},
    Operation{"respawn", "actor", edit<do_respawn>},
    Operation{"set_team", "actor, team_or_none", edit<do_set_team>},
    Operation{"add_score", "team, number", edit<do_add_score>},
    Operation{"end", "winner=team", edit<do_end>},
    Operation{"open", "platform", edit<do_order_platform<PlatformOrder::open>>},
    Operation{"close", "platform", edit<do_order_platform<PlatformOrder::close>>},
    Operation{"move_platform", "platform, point, seconds=number", edit<do_move_platform>},
    Operation{"enable", "object", edit<do_switch<ObjectStatus::enabled>>},
    Operation{"disable", "object", edit<do_switch<ObjectStatus::disabled>>},
    Operation{"spawn_object", "original, point", edit<do_put<spawn_object>>},
    Operation{"order", "actor, 'go_to', point", edit<do_order>},
    Operation{"order", "actor, 'follow', actor", edit<do_order>},
    Operation{"order", "actor, 'attack', actor", edit<do_order>},
    Operation{"order", "actor, 'hold', target=point", edit<do_order>},
    Operation{"order", "actor, none", edit<do_order>},
    Operation{"signal", "signal, actor=actor, amount=number", edit<do_signal>},
    Operation{"reward", "actor, term, amount=number", edit<do_reward>},
};
// clang-format on

}  // namespace

std::span<const Operation> edit_operations() { return edit_table; }

void run_statement(const Sim& sim, Evaluation& in, const Expression& statement) {
  sim.deferring_events([&](const Sim& editor) {
    in.editor = &editor;
    in.value(statement);
    in.editor = nullptr;
  });
}

}  // namespace fpssim
