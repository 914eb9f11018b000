#include "runtime/sim/space/team_queries.hpp"

namespace fpssim {

const Team* find_team(const SimView& sim, int32_t number) {
  const std::span<const Team> teams = sim.state.teams();
  // They mostly join in the order of their numbers.
  const auto guess = static_cast<uint32_t>(number);
  if (guess < teams.size() && teams[guess].number == number) return &teams[guess];
  for (const Team& team : teams) {
    if (team.number == number) return &team;
  }
  return nullptr;
}

int32_t team_score(const SimView& sim, int32_t number) {
  int32_t score = 0;
  for_each_score(sim,
                 [&](const Team& team) { score = team.number == number ? team.score : score; });
  return score;
}

std::optional<uint32_t> team_index(const SimView& sim, int32_t number) {
  const std::span<const Team> rows = sim.state.rows<Team>();
  if (const Team* team = find_team(sim, number)) return static_cast<uint32_t>(team - rows.data());
  const uint32_t slot = number < 0 ? sim.slot_of(0U - number) : no_slot;
  if (slot == no_slot || sim.actor(slot).team != number) return std::nullopt;
  return static_cast<uint32_t>(rows.size()) + slot;
}

RoundScore round_score(const SimView& sim, int32_t number) {
  const std::optional<uint32_t> index =
      sim.rules().rounds > 0 ? team_index(sim, number) : std::nullopt;
  return index ? sim.state.rows<RoundScore>()[*index] : RoundScore{};
}

}  // namespace fpssim
