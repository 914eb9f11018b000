#include "task/rewards.hpp"

#include <algorithm>

#include "sense/goal_route.hpp"
#include "sim/teams.hpp"

namespace fpssim {
namespace {

std::optional<float> distance_to_goal(const Sim& sim, uint32_t slot) {
  const std::optional<GoalRoute> route =
      sim.actor(slot).alive() ? route_to_goal(sim, slot) : std::nullopt;
  return route ? std::optional(route->distance) : std::nullopt;
}

bool is_goal(const Sim& sim, uint32_t object) {
  const std::vector<ZoneSpec>& zones = sim.objects().zones;
  return std::any_of(zones.begin(), zones.end(), [&](const ZoneSpec& zone) {
    return zone.id == object && zone.params.kind == ZoneKind::goal;
  });
}

bool is_enemy_of(const Sim& sim, const Actor& agent, uint32_t id) {
  const uint32_t slot = sim.slot_of(id);
  return slot != no_slot && sim.actor(slot).team != agent.team;
}

// The agent is the event's `actor`.
void count_own_event(const Sim& sim, const Event& event, Tally& tally) {
  RewardTerms& amounts = tally.amounts;
  switch (event.kind) {
    case FPS_EVENT_SHOT: ++amounts.shot; break;
    case FPS_EVENT_HIT:
      amounts.hit += is_enemy_of(sim, sim.actor(tally.slot), event.other) ? 1 : 0;
      break;
    case FPS_EVENT_DAMAGE: amounts.damage_taken += event.amount; break;
    case FPS_EVENT_DEATH:
      ++amounts.death;
      // A respawn is no progress.
      tally.route_before.reset();
      break;
    case FPS_EVENT_PICKUP: ++amounts.pickup; break;
    case FPS_EVENT_ENTER: amounts.goal += is_goal(sim, event.object) ? 1 : 0; break;
    default: break;
  }
}

void count_harm_done(const Sim& sim, const Event& event, Tally& tally) {
  RewardTerms& amounts = tally.amounts;
  const bool to_enemy = is_enemy_of(sim, sim.actor(tally.slot), event.actor);
  if (event.kind == FPS_EVENT_DAMAGE)
    (to_enemy ? amounts.damage_dealt : amounts.team_damage) += event.amount;
  if (event.kind == FPS_EVENT_DEATH) ++(to_enemy ? amounts.kill : amounts.team_kill);
}

void count_outcome(const Game& game, const Actor& agent, RewardTerms& amounts) {
  const bool has_won = game.has_winner != 0 && game.winner == agent.team;
  const bool is_home_loss = game.status == FPS_LOST && agent.team == game.home_team;
  amounts.win = has_won ? 1 : 0;
  amounts.loss = !has_won && (game.has_winner != 0 || is_home_loss) ? 1 : 0;
}

void count_event(const Sim& sim, const Event& event, Tally& tally) {
  const Actor& agent = sim.actor(tally.slot);
  if (event.kind == FPS_EVENT_END) {
    count_outcome(sim.game(), agent, tally.amounts);
  } else if (event.actor == agent.id) {
    count_own_event(sim, event, tally);
  } else if (event.other == agent.id) {
    count_harm_done(sim, event, tally);
  }
}

void count_unlisted_event(const Sim& sim, const Event& event) {
  for (Tally& tally : sim.scratch.tallies) {
    if (tally.slot != no_slot) count_event(sim, event, tally);
  }
}

}  // namespace

Tally open_tally(const Sim& sim, uint32_t slot, const TaskSpec& task) {
  sim.scratch.on_unlisted_event = count_unlisted_event;
  Tally tally{slot};
  if (slot == no_slot) return tally;
  if (task.weights.score != 0) tally.amounts.score = -team_score(sim, sim.actor(slot).team);
  if (task.weights.progress != 0) tally.route_before = distance_to_goal(sim, slot);
  return tally;
}

void count_tick(const Sim& sim, Tally& tally) {
  if (tally.slot == no_slot) return;
  const std::vector<uint32_t>& living = sim.scratch.living;
  if (std::find(living.begin(), living.end(), tally.slot) != living.end()) ++tally.amounts.tick;
  for (const Event& event : sim.scratch.events) count_event(sim, event, tally);
}

double close_tally(const Sim& sim, Tally& tally, const TaskSpec& task, double* terms) {
  if (tally.slot != no_slot && task.weights.score != 0)
    tally.amounts.score += team_score(sim, sim.actor(tally.slot).team);
  if (const std::optional<float> before = tally.route_before)
    tally.amounts.progress = *before - distance_to_goal(sim, tally.slot).value_or(*before);
  double reward = 0;
  for (const Param* term : task.terms) {
    // Adding zero turns the product of nothing and a penalty into a plain 0.
    const double value =
        load_param<double>(*term, &tally.amounts) * load_param<double>(*term, &task.weights) + 0.0;
    if (terms != nullptr) *terms++ = value;
    reward += value;
  }
  return reward;
}

}  // namespace fpssim
