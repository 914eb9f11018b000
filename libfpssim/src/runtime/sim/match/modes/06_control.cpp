// A team whose players are alone in a live control zone scores a point a second.
#include "runtime/sim/items/zones.hpp"
#include "runtime/sim/match/game_mode.hpp"
#include "runtime/sim/match/teams.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {
namespace {

const char* missing_control_zone(const Objects& objects) {
  const auto is_control = [](const ZoneSpec& zone) {
    return zone.params.kind == ZoneKind::control;
  };
  return std::ranges::any_of(objects.zones, is_control)
             ? nullptr
             : R"(a zone of the kind "control" on every level)";
}

void score_zones(const Sim& sim) {
  const std::span<const ZoneSpec> zones = sim.objects().zones;
  const ZoneSpec* in_turn = zone_in_turn(sim);
  for (uint32_t index = 0; index < zones.size(); ++index) {
    if (zones[index].params.kind != ZoneKind::control) continue;
    TeamCount inside;
    for (const uint32_t slot : is_live(sim, zones[index], in_turn) ? actors_in_zone(sim, index)
                                                                   : std::span<const uint32_t>()) {
      if (sim.actor(slot).seat != 0) inside.add(sim.actor(slot).team, 0);
    }
    if (hold_zone(sim, index, inside.only())) add_score(sim, inside.first, 1);
  }
}

}  // namespace

constinit const GameMode control_mode{
    .missing_in_rules = missing_limit,
    .missing_in_level = missing_control_zone,
    .react = score_zones,
    .judge = judge_by_score,
    .scores_kills = false,
    .knocks_out = false,
    .can_win = can_win_by_score,
};

}  // namespace fpssim
