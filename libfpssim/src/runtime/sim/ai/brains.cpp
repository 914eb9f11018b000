

#include "runtime/sim/ai/brains.hpp"

#include <algorithm>

#include "runtime/sim/ai/actions.hpp"
#include "runtime/sim/ai/clues.hpp"
#include "runtime/sim/ai/diving.hpp"
#include "runtime/sim/ai/doors.hpp"
#include "runtime/sim/ai/locomotion.hpp"
#include "runtime/sim/ai/orders.hpp"
#include "runtime/sim/ai/perception.hpp"
#include "runtime/sim/ai/route_following.hpp"
#include "runtime/sim/ai/rows.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/logic/evaluation.hpp"

namespace fpssim {
namespace {

double threshold(const BrainContext& context, const Condition& condition) {
  if (condition.parameter == nullptr) return condition.value;
  if (takes_duration(condition.test))
    return load_param<Ticks>(*condition.parameter, &context.params());
  return load_param<float>(*condition.parameter, &context.params());
}

float target_distance(const BrainContext& context) {
  return context.target == no_slot ? 10 * unlimited
                                   : distance(context.target_feet(), context.feet());
}

float rounds_left(const BrainContext& context) {
  const Weapon* weapon = weapon_in_hand(context.sim, context.slot);
  if (weapon == nullptr) return 0;
  return weapon->ammo == endless ? 10 * unlimited : static_cast<float>(weapon->ammo);
}

bool holds(const BrainContext& context, const Condition& condition) {
  const Actor& actor = context.actor();
  const Brain& brain = context.brain();
  const double value = threshold(context, condition);
  const bool wanted = value != 0;
  switch (condition.test) {
    case ConditionKind::visible: return context.sees_target() == wanted;
    case ConditionKind::hurt: return (actor.hurt != 0) == wanted;
    case ConditionKind::arrived: return (brain.arrived != 0) == wanted;
    case ConditionKind::dead: return (actor.health <= 0) == wanted;
    case ConditionKind::has_target: return (context.target != no_slot) == wanted;
    case ConditionKind::has_markers:
      return context.sim.profile(context.slot).markers.empty() != wanted;
    case ConditionKind::heard: return has_just_heard(context) == wanted;
    case ConditionKind::ally_sees: return does_an_ally_see(context) == wanted;
    case ConditionKind::nearer_than: return target_distance(context) < value;
    case ConditionKind::farther_than: return target_distance(context) > value;
    case ConditionKind::health_below: return actor.health < value;
    case ConditionKind::health_above: return actor.health > value;
    case ConditionKind::ammo_below: return rounds_left(context) < value;
    case ConditionKind::unseen_for:
      return !context.sees_target() && context.sim.now() - brain.seen_at > value;
    case ConditionKind::in_state_for: return context.sim.now() - brain.entered_at >= value;
  }
  return false;
}

// `actor` is the brain's own, and `other` its target.
bool holds_when(const BrainContext& context, const MachineState& state, const Expression& when) {
  const Sim& sim = context.sim;
  Evaluation evaluation{sim,
                        {context.actor().id, context.brain().target},
                        FPS_NO_TEAM,
                        combine(state.key, context.actor().id)};
  const bool is_true = evaluation.number(when) != 0;
  if (evaluation.has_failed()) report_failure(sim, evaluation, state.number, 0);
  return is_true && !evaluation.has_failed();
}

// It is no goal of its state's, so getting there is not arriving.
Intent go_back_to(const BrainContext& context, Vec3 position) {
  Route& route = ai::route(context.sim, context.slot);
  if (route.goal != position) route = {};
  const Heading heading = head_for(context.sim, context.slot, {position});
  return {.look = heading.facing, .move = heading.move};
}

// With no event.
void enter_state(const Sim& sim, uint32_t slot, uint32_t key) {
  Brain& brain = ai::brain(sim, slot);
  brain.has_left_start = brain.state != 0 ? 1 : 0;
  brain.state = key;
  brain.entered_at = sim.now();
  brain.goal = {};
  brain.has_goal = 0;
  brain.arrived = 0;
  brain.begun = 0;
  ai::route(sim, slot) = {};
}

void report_state_change(const Sim& sim, uint32_t slot, uint32_t previous_key) {
  const Actor& actor = sim.actor(slot);
  Event& event = sim.emit(FPS_EVENT_STATE, actor.id, 0, actor.motion.position);
  event.state = brain_state(sim, slot)->number;
  event.previous = sim.profile(slot).machine->find(previous_key)->number;
}

template <class Eligible>
void take_transition(const BrainContext& context, Eligible eligible) {
  const MachineState& state = *brain_state(context.sim, context.slot);
  for (const Transition& transition : state.transitions) {
    const std::span<const Condition> all = transition.conditions;
    if (!eligible(all) ||
        !std::all_of(all.begin(), all.end(), [&](const Condition& c) { return holds(context, c); }))
      continue;
    if (transition.when != nullptr && !holds_when(context, state, *transition.when)) continue;
    enter_state(context.sim, context.slot, transition.go_key);
    report_state_change(context.sim, context.slot, state.key);
    return;
  }
}

}  // namespace

const MachineState* brain_state(const SimView& sim, uint32_t slot) {
  const StateMachine* machine = sim.profile(slot).machine;
  return machine != nullptr ? machine->find(sim.brain(slot).state) : nullptr;
}

uint32_t watch(const Sim& sim, uint32_t slot) {
  const BrainContext context{sim, slot, perceive(sim, slot)};
  if (!has_order(sim, slot)) take_transition(context, [](const auto&) { return true; });
  return context.target;
}

Intent think(const Sim& sim, uint32_t slot) {
  const BrainContext context{sim, slot, watch(sim, slot)};
  const bool obeys = has_order(sim, slot);
  const bool has_media = sim.objects().has_media;
  const std::optional<Vec3> air = has_media ? way_back_to_air(sim, slot) : std::nullopt;
  Intent intent = air     ? go_back_to(context, *air)
                  : obeys ? obey(context)
                          : act(context, *brain_state(sim, slot));
  if (!sim.objects().platforms.empty()) mind_doors(sim, slot, intent);
  if (has_media || sim.params(slot).movement.mode == MovementMode::quake)
    fit_to_body(sim, slot, intent);
  return intent;
}

void notice_death(const Sim& sim, uint32_t slot) {
  if (sim.profile(slot).machine == nullptr) return;
  take_transition(
      {sim, slot, sim.slot_of(sim.brain(slot).target)}, [](const std::span<const Condition> all) {
        return std::any_of(all.begin(), all.end(),
                           [](const Condition& c) { return c.test == ConditionKind::dead; });
      });
}

void start_brain(const Sim& sim, uint32_t slot) {
  if (sim.state.rows<Brain>().empty()) return;
  ai::brain(sim, slot) = {};
  ai::order(sim, slot) = {};
  ai::route(sim, slot) = {};
  const StateMachine* machine = sim.profile(slot).machine;
  if (machine == nullptr) return;
  enter_state(sim, slot, short_key(machine->start));
  ai::brain(sim, slot).seen_at = sim.now();
}

void set_brain_state(const Sim& sim, uint32_t slot, const MachineState& state) {
  Brain& brain = ai::brain(sim, slot);
  if (brain.unreported_previous == 0) brain.unreported_previous = brain.state;
  enter_state(sim, slot, state.key);
}

void report_state_set_by_edit(const Sim& sim, uint32_t slot) {
  if (sim.state.rows<Brain>().empty()) return;
  if (const uint32_t previous = std::exchange(ai::brain(sim, slot).unreported_previous, 0))
    report_state_change(sim, slot, previous);
}

void clear_route(const Sim& sim, uint32_t slot) {
  if (!sim.state.rows<Route>().empty()) ai::route(sim, slot) = {};
}

}  // namespace fpssim
