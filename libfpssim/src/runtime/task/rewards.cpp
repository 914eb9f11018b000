

#include "runtime/task/rewards.hpp"

#include <algorithm>

#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/team_queries.hpp"
#include "runtime/task/outcome.hpp"
#include "runtime/task/progress.hpp"

namespace fpssim {
namespace {

bool is_goal(const SimView& sim, uint32_t object) {
  const std::span<const ZoneSpec> zones = sim.objects().zones;
  return std::any_of(zones.begin(), zones.end(), [&](const ZoneSpec& zone) {
    return zone.id == object && zone.params.kind == ZoneKind::goal;
  });
}

bool is_enemy_of(const SimView& sim, const Actor& agent, uint32_t id) {
  const uint32_t slot = sim.slot_of(id);
  return slot != no_slot && sim.actor(slot).team != agent.team;
}

// The agent is the event's `actor`.
void count_own_event(const SimView& sim, const Event& event, RewardTally& tally) {
  RewardTerms& amounts = tally.amounts;
  switch (event.kind) {
    case FPS_EVENT_SHOT: ++amounts.shot; break;
    case FPS_EVENT_HIT:
      amounts.hit += is_enemy_of(sim, sim.actor(tally.slot), event.other) ? 1 : 0;
      break;
    case FPS_EVENT_DAMAGE: amounts.damage_taken += event.amount; break;
    case FPS_EVENT_DEATH: ++amounts.death; break;
    case FPS_EVENT_REWARD: {
      const std::span<const uint32_t> terms = sim.model.logic.reward_terms;
      const auto term = std::ranges::find(terms, event.state);
      if (term != terms.end()) amounts.own[term - terms.begin()] += event.amount;
      break;
    }
    case FPS_EVENT_PICKUP: ++amounts.pickup; break;
    case FPS_EVENT_ENTER: amounts.goal += is_goal(sim, event.object) ? 1 : 0; break;
    default: break;
  }
}

void count_harm_done(const SimView& sim, const Event& event, RewardTally& tally) {
  RewardTerms& amounts = tally.amounts;
  const bool to_enemy = is_enemy_of(sim, sim.actor(tally.slot), event.actor);
  if (event.kind == FPS_EVENT_DAMAGE)
    (to_enemy ? amounts.damage_dealt : amounts.team_damage) += event.amount;
  if (event.kind == FPS_EVENT_DEATH) ++(to_enemy ? amounts.kill : amounts.team_kill);
}

void count_outcome(const SimView& sim, RewardTally& tally) {
  if (tally.outcome != 0) return;
  tally.outcome = outcome_for(sim, sim.actor(tally.slot));
  tally.amounts.win = tally.outcome > 0 ? 1 : 0;
  tally.amounts.loss = tally.outcome < 0 ? 1 : 0;
}

// One that is about nobody is everybody's own.
void note_event(const SimView& sim, const Event& event, RewardTally& tally) {
  using enum RewardTally::EventRole;
  static_assert(event_kind_names.size() <= 32);
  const Actor& agent = sim.actor(tally.slot);
  const auto note = [&](RewardTally::EventRole role) {
    tally.happened[static_cast<size_t>(role)] |= 1U << event.kind;
  };
  note(event.actor == agent.id || event.actor == 0 ? own
       : is_enemy_of(sim, agent, event.actor)      ? enemy
                                                   : ally);
  if (event.other == agent.id) note(caused);
}

void count_event(const SimView& sim, const Event& event, RewardTally& tally) {
  if (tally.notes_events) note_event(sim, event, tally);
  const Actor& agent = sim.actor(tally.slot);
  if (event.actor == agent.id) {
    count_own_event(sim, event, tally);
  } else if (event.other == agent.id) {
    count_harm_done(sim, event, tally);
  }
}

double team_mean(const SimView& sim, int32_t team, const Param& term) {
  double sum = 0;
  int count = 0;
  for (const RewardTally& tally : sim.scratch.tallies) {
    if (tally.slot == no_slot || sim.actor(tally.slot).team != team) continue;
    sum += load_param<double>(term, &tally.amounts);
    ++count;
  }
  return sum / count;
}

}  // namespace

RewardTally open_tally(const SimView& sim, uint32_t slot, const TaskSpec& task) {
  RewardTally tally{slot};
  if (slot == no_slot) return tally;
  tally.notes_events = task.senses_events;
  if (task.weights.score != 0) tally.amounts.score = -team_score(sim, sim.actor(slot).team);
  if (task.weights.progress != 0) tally.route_before = distance_to_go(sim, slot);
  tally.most_damage_taken = sim.actor(slot).health;
  tally.outcome = outcome_for(sim, sim.actor(slot));
  return tally;
}

void count_tick(const SimView& sim, const TickOutput& output, RewardTally& tally) {
  if (tally.slot == no_slot) return;
  const std::span<const uint32_t> living = output.living;
  if (std::find(living.begin(), living.end(), tally.slot) != living.end()) ++tally.amounts.tick;
  for (const Event& event : output.events) count_event(sim, event, tally);
  // A fall out of the level takes all of its health, and reports no damage.
  const Actor& agent = sim.actor(tally.slot);
  double& taken = tally.amounts.damage_taken;
  if (!agent.alive() && agent.motion.position.z < kill_height(sim))
    taken = std::max(taken, tally.most_damage_taken);
  tally.most_damage_taken = taken + agent.health;
}

void close_tally(const SimView& sim, RewardTally& tally, const TaskSpec& task) {
  if (tally.slot == no_slot) return;
  if (task.weights.score != 0) tally.amounts.score += team_score(sim, sim.actor(tally.slot).team);
  if (task.weights.progress != 0)
    tally.amounts.progress = tally.route_before - distance_to_go(sim, tally.slot);
  count_outcome(sim, tally);
}

double reward_for(const SimView& sim, const RewardTally& tally, const TaskSpec& task,
                  double* terms) {
  const double spirit = tally.slot != no_slot ? task.params.team_spirit : 0;
  double reward = 0;
  for (const Param* term : task.terms) {
    auto amount = load_param<double>(*term, &tally.amounts);
    if (spirit > 0) amount += spirit * (team_mean(sim, sim.actor(tally.slot).team, *term) - amount);
    // Adding zero turns the product of nothing and a penalty into a plain 0.
    const double value = amount * load_param<double>(*term, &task.weights) + 0.0;
    if (terms != nullptr) *terms++ = value;
    reward += value;
  }
  return reward;
}

void count_unlisted_event(const SimView& sim, const Event& event) {
  for (RewardTally& tally : sim.scratch.tallies) {
    if (tally.slot != no_slot) count_event(sim, event, tally);
  }
}

}  // namespace fpssim
