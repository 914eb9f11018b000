#include "sim/referee.hpp"

#include "sim/spawners.hpp"
#include "sim/teams.hpp"

namespace fpssim {
namespace {

// Counts teams as none, one or several.
struct Sides {
  int count = 0;
  int32_t first = 0;
  bool includes_home = false;

  void add(int32_t team, int32_t home) {
    includes_home |= team == home;
    if (count == 0) first = team;
    if (count == 0 || team != first) count = count == 0 ? 1 : 2;
  }
  std::optional<int32_t> only() const { return count == 1 ? std::optional(first) : std::nullopt; }
};

class Referee {
 public:
  explicit Referee(const Sim& sim) : sim_(sim), game_(sim.game()), rules_(sim.model.rules) {}

  void run() {
    switch (rules_.mode) {
      case GameMode::sandbox:
        if (time_is_up()) end(FPS_END_TIME, FPS_DRAW, {});
        return;
      case GameMode::deathmatch: return judge_scores();
      default: return judge_survivors();
    }
  }

 private:
  bool time_is_up() const {
    return rules_.time_limit != never && sim_.now() >= static_cast<uint32_t>(rules_.time_limit);
  }
  bool players_are_allied() const { return game_.has_players != 0 && game_.has_rival_players == 0; }

  void end(fps_end_reason reason, fps_game_status status, std::optional<int32_t> winner) {
    game_.end_reason = reason;
    game_.status = status;
    game_.has_winner = winner ? 1 : 0;
    game_.winner = winner.value_or(0);
    sim_.emit(FPS_EVENT_END, 0, 0, sim_.local({}));
  }

  // With no winner, it is a draw.
  void end_for(fps_end_reason reason, std::optional<int32_t> winner) {
    end(reason, !winner ? FPS_DRAW : *winner == game_.home_team ? FPS_WON : FPS_LOST, winner);
  }

  void judge_scores() {
    if (rules_.score_limit < 0 && !time_is_up()) return;
    int32_t best = INT32_MIN;
    Sides leaders;
    for_each_score(sim_, [&](const Team& team) {
      if (team.score > best) leaders = {};
      best = std::max(best, team.score);
      if (team.score == best) leaders.add(team.number, game_.home_team);
    });
    if (rules_.score_limit >= 0 && best >= rules_.score_limit)
      return end_for(FPS_END_SCORE, leaders.only());
    if (time_is_up()) end_for(FPS_END_TIME, leaders.only());
  }

  Sides at_goal() const {
    Sides sides;
    if (rules_.mode != GameMode::reach) return sides;
    for (const uint32_t slot : sim_.scratch.living) {
      const Actor& actor = sim_.actor(slot);
      if (sim_.scratch.turns[slot].reached_goal && actor.seat != 0 && actor.alive())
        sides.add(actor.team, game_.home_team);
    }
    return sides;
  }

  void judge_survivors() {
    Sides left;
    Sides players;
    for (const Actor& actor : sim_.state.rows<Actor>()) {
      if (!actor.is_left()) continue;
      left.add(actor.team, game_.home_team);
      if (actor.seat != 0) players.add(actor.team, game_.home_team);
    }
    for_each_coming(sim_, [&](int32_t team, uint32_t) { left.add(team, game_.home_team); });
    if (game_.has_players != 0 && players.count == 0) return end_with_no_player(left);
    if (const Sides there = at_goal(); there.count > 0) return end_for(FPS_END_GOAL, there.only());
    if (rules_.mode == GameMode::eliminate && game_.has_rival_teams != 0 && left.count <= 1) {
      return end_for(FPS_END_ELIMINATED, left.only());
    }
    if (!time_is_up()) return;
    if (rules_.mode != GameMode::survive)
      return end(FPS_END_TIME, players_are_allied() ? FPS_LOST : FPS_DRAW, {});
    const Sides& survivors = game_.has_players != 0 ? players : left;
    if (survivors.count > 1 && !survivors.includes_home) return end(FPS_END_TIME, FPS_LOST, {});
    end_for(FPS_END_TIME, survivors.only());
  }

  void end_with_no_player(const Sides& left) {
    if (!players_are_allied())
      return end_for(FPS_END_DIED, rules_.mode == GameMode::eliminate ? left.only() : std::nullopt);
    end(FPS_END_DIED, FPS_LOST, left.includes_home ? std::nullopt : left.only());
  }

  const Sim& sim_;
  Game& game_;
  const Rules& rules_;
};

}  // namespace

void judge(const Sim& sim) { Referee(sim).run(); }

}  // namespace fpssim
