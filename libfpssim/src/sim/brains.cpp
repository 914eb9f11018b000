#include "sim/brains.hpp"

#include <algorithm>

#include "sim/actions.hpp"
#include "sim/perception.hpp"

namespace fpssim {
namespace {

double threshold(const Mind& mind, const Condition& condition) {
  if (condition.parameter == nullptr) return condition.value;
  if (takes_duration(condition.test))
    return load_param<Ticks>(*condition.parameter, &mind.params());
  return load_param<float>(*condition.parameter, &mind.params());
}

float target_distance(const Mind& mind) {
  return mind.target == no_slot ? 10 * unlimited : distance(mind.target_feet(), mind.feet());
}

bool holds(const Mind& mind, const Condition& condition) {
  const Actor& actor = mind.actor();
  const Brain& brain = mind.brain();
  const double value = threshold(mind, condition);
  const bool wanted = value != 0;
  switch (condition.test) {
    case Test::visible: return mind.sees_target() == wanted;
    case Test::hurt: return (actor.hurt != 0) == wanted;
    case Test::arrived: return (brain.arrived != 0) == wanted;
    case Test::dead: return (actor.health <= 0) == wanted;
    case Test::has_target: return (mind.target != no_slot) == wanted;
    case Test::has_markers: return mind.sim.profile(mind.slot).markers.empty() != wanted;
    case Test::nearer_than: return target_distance(mind) < value;
    case Test::farther_than: return target_distance(mind) > value;
    case Test::health_below: return actor.health < value;
    case Test::health_above: return actor.health > value;
    case Test::unseen_for: return mind.sim.now() - brain.seen_at > value;
    case Test::in_state_for: return mind.sim.now() - brain.entered_at >= value;
  }
  return false;
}

template <class Eligible>
void take_transition(const Mind& mind, Eligible eligible) {
  const MachineState& state = *brain_state(mind.sim, mind.slot);
  for (const Transition& transition : state.transitions) {
    const std::vector<Condition>& all = transition.conditions;
    if (!eligible(all) ||
        !std::all_of(all.begin(), all.end(), [&](const Condition& c) { return holds(mind, c); }))
      continue;
    enter_state(mind.sim, mind.slot, transition.go_key);
    report_state_change(mind.sim, mind.slot, state.key);
    return;
  }
}

}  // namespace

const MachineState* brain_state(const Sim& sim, uint32_t slot) {
  const Machine* machine = sim.profile(slot).machine.get();
  return machine != nullptr ? machine->find(sim.brain(slot).state) : nullptr;
}

void enter_state(const Sim& sim, uint32_t slot, uint32_t key) {
  Brain& brain = sim.brain(slot);
  brain.has_left_start = brain.state != 0 ? 1 : 0;
  brain.state = key;
  brain.entered_at = sim.now();
  brain.goal = {};
  brain.has_goal = 0;
  brain.arrived = 0;
  brain.begun = 0;
  sim.route(slot) = {};
}

void report_state_change(const Sim& sim, uint32_t slot, uint32_t previous_key) {
  const Actor& actor = sim.actor(slot);
  Event& event = sim.emit(FPS_EVENT_STATE, actor.id, 0, actor.motion.position);
  event.state = brain_state(sim, slot)->number;
  event.previous = sim.profile(slot).machine->find(previous_key)->number;
}

Intent think(const Sim& sim, uint32_t slot, bool acts) {
  const Mind mind{sim, slot, perceive(sim, slot)};
  take_transition(mind, [](const auto&) { return true; });
  return acts ? act(mind, *brain_state(sim, slot)) : Intent{};
}

void notice_death(const Sim& sim, uint32_t slot) {
  if (!sim.profile(slot).machine) return;
  take_transition({sim, slot, sim.slot_of(sim.brain(slot).target)},
                  [](const std::vector<Condition>& all) {
                    return std::any_of(all.begin(), all.end(),
                                       [](const Condition& c) { return c.test == Test::dead; });
                  });
}

}  // namespace fpssim
