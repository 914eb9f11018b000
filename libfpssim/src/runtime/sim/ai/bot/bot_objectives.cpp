
#include "runtime/sim/ai/bot/bot_objectives.hpp"

#include <algorithm>

#include "runtime/sim/ai/collecting.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/team_queries.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {
namespace {

// m: from this near, it makes a dash for a flag or a zone.
constexpr float dash_distance = 14;

// Among its team's players, from 0.
uint32_t rank_in_team(const BrainContext& context) {
  const auto is_mate = [&](const Actor& other) {
    return other.seat != 0 && other.team == context.actor().team && other.is_in_play();
  };
  return static_cast<uint32_t>(
      std::ranges::count_if(context.sim.state.rows<Actor>().first(context.slot), is_mate));
}

class FlagTactics {
 public:
  explicit FlagTactics(const BrainContext& context)
      : context_(context),
        sim_(context.sim),
        own_(nearest_flag(true)),
        theirs_(nearest_flag(false)) {}

  std::optional<Objective> choose() const {
    if (!own_ || !theirs_) return std::nullopt;
    const Flag& own = sim_.state.rows<Flag>()[*own_];
    const uint32_t carrier = sim_.slot_of(sim_.state.rows<Flag>()[*theirs_].carrier);
    if (carrier == context_.slot) return carry(own);
    const bool we_have_theirs =
        carrier != no_slot && sim_.actor(carrier).team == context_.actor().team;
    const bool defends = is_defender();
    if (!is_home(own) && (we_have_theirs || defends || away(*own_) < away(*theirs_)))
      return recover(own);
    if (defends) return Objective{.place = flag_position(sim_, *own_), .is_nearby_enough = true};
    if (we_have_theirs)
      return Objective{.place = flag_position(sim_, *theirs_), .is_nearby_enough = true};
    return Objective{.place = flag_position(sim_, *theirs_), .is_urgent = true, .is_raid = true};
  }

 private:
  float away(uint32_t flag) const { return distance(flag_position(sim_, flag), context_.feet()); }

  std::optional<uint32_t> nearest_flag(bool is_own) const {
    const std::span<const FlagSpec> flags = sim_.objects().flags;
    std::optional<uint32_t> nearest;
    for (uint32_t i = 0; i < flags.size(); ++i) {
      if ((flags[i].params.team == context_.actor().team) != is_own || !sim_.is_enabled(flags[i]))
        continue;
      if (!nearest || away(i) < away(*nearest)) nearest = i;
    }
    return nearest;
  }

  // Every fourth player. Every third too while its team leads, and the second while it leads by
  // two.
  bool is_defender() const {
    const uint32_t rank = rank_in_team(context_);
    const auto lead = team_score(sim_, context_.actor().team) -
                      team_score(sim_, sim_.objects().flags[*theirs_].params.team);
    return rank % 4 == 3 || (rank % 4 == 2 && lead > 0) || (rank == 1 && lead > 1);
  }

  // A thief has to be shot, not reached.
  Objective recover(const Flag& own) const {
    return {flag_position(sim_, *own_), own.carrier == 0 && away(*own_) < dash_distance};
  }

  // With nobody to fetch its own flag, it has to do that itself.
  Objective carry(const Flag& own) const {
    const auto can_help = [&](const Actor& other) {
      return other.seat != 0 && other.team == context_.actor().team && other.is_in_play() &&
             other.id != context_.actor().id;
    };
    const Vec3 home = sim_.local(sim_.objects().flags[*own_].position);
    if (is_home(own)) return {home, true};
    if (own.carrier == 0 || std::ranges::none_of(sim_.state.rows<Actor>(), can_help))
      return recover(own);
    return {home, distance(home, context_.feet()) > dash_distance, true};
  }

  const BrainContext& context_;
  const SimView& sim_;
  std::optional<uint32_t> own_;
  std::optional<uint32_t> theirs_;
};

// A team spreads over the live zones, and each player has a place of its own in one.
std::optional<Objective> zone_objective(const BrainContext& context) {
  const SimView& sim = context.sim;
  const std::span<const ZoneSpec> zones = sim.objects().zones;
  const auto counts = [&](const ZoneSpec& zone) {
    return is_live(sim, zone) &&
           notices(zone.params, context.actor().team, sim.params(context.slot).body.layers);
  };
  const auto live = static_cast<uint32_t>(std::ranges::count_if(zones, counts));
  if (live == 0) return std::nullopt;
  const Vec3 home = context.actor().home;
  uint32_t skipped = rank_in_team(context) % live;
  // Counted from its own end of the level, so that neither team is favoured.
  const bool is_reversed =
      distance(zone_position(sim, *std::ranges::find_if(zones, counts)), home) >
      distance(zone_position(sim, *std::find_if(zones.rbegin(), zones.rend(), counts)), home);
  if (is_reversed) skipped = live - 1 - skipped;
  uint32_t index = 0;
  while (!counts(zones[index]) || skipped-- > 0) ++index;
  const ZoneSpec& zone = zones[index];
  Random random = context.chance_for(Stream::objective, 6);
  const Vec3 size = extent(zone.bounds);
  const Vec3 middle = zone_position(sim, zone) + underside(zone.bounds);
  const Vec3 wanted =
      middle + Vec3{size.x * random.between(-0.3F, 0.3F), size.y * random.between(-0.3F, 0.3F), 0};
  const bool is_inside = is_in_zone(sim, context.slot, index);
  return Objective{is_safe_to_visit(context, wanted) ? wanted : middle,
                   !is_inside && distance(middle, context.feet()) <
                                     dash_distance + 0.5F * length(horizontal(size))};
}

}  // namespace

std::optional<Objective> objective_of(const BrainContext& context) {
  if (context.actor().seat == 0) return std::nullopt;
  std::optional<Objective> objective = FlagTactics(context).choose();
  if (!objective) objective = zone_objective(context);
  return objective && is_safe_to_visit(context, objective->place) ? objective : std::nullopt;
}

}  // namespace fpssim
