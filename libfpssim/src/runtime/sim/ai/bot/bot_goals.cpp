

#include "runtime/sim/ai/bot/bot_goals.hpp"

#include "runtime/sim/ai/bot/bot_footwork.hpp"
#include "runtime/sim/ai/bot/bot_objectives.hpp"
#include "runtime/sim/ai/bot/bot_weapons.hpp"
#include "runtime/sim/ai/collecting.hpp"
#include "runtime/sim/ai/edges.hpp"
#include "runtime/sim/ai/hiding.hpp"
#include "runtime/sim/ai/right_of_way.hpp"
#include "runtime/sim/ai/travel.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/navmeshes.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

constexpr float escort_distance = 3;  // m

struct Errand {
  Purpose purpose = Purpose::none;
  Vec3 place;
  uint32_t give_up_at = 0;
};

// With time for a way that is three times as long as the straight line.
Errand errand_to(const BrainContext& context, Purpose purpose, Vec3 place) {
  const float speed = max(context.sim.params(context.slot).movement.walk_speed, 0.5F);
  return {purpose, place,
          context.tick_in(8 + min(3 * distance(place, context.feet()) / speed, 120))};
}

bool is_losing(const BrainContext& context) {
  const auto toughness = [](const Actor& actor) { return actor.health + actor.armor; };
  return is_badly_hurt(context) && context.sees_target() &&
         toughness(context.sim.actor(context.target)) > 1.5F * toughness(context.actor());
}

// To reload, or to wait in ambush for a stronger enemy. Neither lasts, so there is no stand-off.
std::optional<Errand> errand_to_cover(const BrainContext& context, Vec3 threat) {
  Brain& brain = context.brain();
  const bool retreats = is_losing(context) && context.sim.now() >= brain.hide_at;
  if (!retreats && !needs_reload(context)) return std::nullopt;
  if (context.chance_for(Stream::tactics, 3).unit() > context.by_skill(0.2F, 1.3F))
    return std::nullopt;
  if (retreats) brain.hide_at = context.tick_in(8);
  const std::optional<Vec3> cover = find_cover(context, threat, retreats ? 4 : 6);
  if (!cover) return std::nullopt;
  return Errand{Purpose::hide, *cover, context.tick_in(retreats ? 2.5F : 1.5F)};
}

// Whether it could have fired for a while, and has not.
bool gets_no_shot(const BrainContext& context) {
  const Weapon* weapon = weapon_in_hand(context.sim, context.slot);
  if (weapon == nullptr || weapon->ammo == 0) return false;
  const uint32_t free_at =
      std::max({weapon->ready_at, weapon->reloaded_at, context.brain().click_at});
  return context.seconds_since(free_at) > 1.5F;
}

bool must_close_in(const BrainContext& context) {
  const std::optional<float> range = fighting_range(context);
  if (!range) return false;
  const Brain& brain = context.brain();
  const float away = distance(brain.last_seen, context.feet());
  return away > (brain.purpose == Purpose::hunt ? 1.1F : 1.4F) * *range ||
         (away > 4 && gets_no_shot(context));
}

// Half of the time, a place off to one side from which to come at an enemy.
std::optional<Vec3> flanking_place(const BrainContext& context, Vec3 enemy, Random& random) {
  const Vec3 back = horizontal(context.feet() - enemy);
  const Navmesh* navmesh = navmesh_of(context.sim, context.slot);
  if (navmesh == nullptr || length(back) < 6 || random.below(2) == 0) return std::nullopt;
  const float side = random.below(2) == 0 ? 1.0F : -1.0F;
  const float angle = side * random.between(35, 80);
  const Vec3 wanted = enemy + shortened_to(rotated(back, sin_cos(angle)) * 0.7F, 12);
  const std::optional<NavPoint> spot = navmesh->locate(navmesh->to_cells(wanted));
  if (!spot) return std::nullopt;
  const Vec3 place = navmesh->from_cells(spot->point);
  return is_safe_to_visit(context, place) ? std::optional(place) : std::nullopt;
}

// Of a few random places, the one that is most nearly half way to a far goal. Going by it spreads a
// team over the level's lanes, where a route search would send all of them along one.
std::optional<Vec3> detour_to(const BrainContext& context, Vec3 goal, Random& random) {
  const float straight = distance(goal, context.feet());
  if (straight < 15) return std::nullopt;
  std::optional<Vec3> best;
  float least_imbalance = 0.5F * straight;
  for (int i = 0; i < 6; ++i) {
    const Vec3 place = random_goal(context, random);
    const float before = distance(place, context.feet());
    const float after = distance(place, goal);
    if (std::fabs(before - after) >= least_imbalance || before + after > 1.6F * straight ||
        !is_safe_to_visit(context, place))
      continue;
    best = place;
    least_imbalance = std::fabs(before - after);
  }
  return best;
}

// Of a few random places, the one that is most worth a look: far off, and out of sight from here.
Vec3 place_to_search(const BrainContext& context, Random& random) {
  const Sim& sim = context.sim;
  const Vec3 eye = eye_of(sim, context.slot);
  Vec3 best = context.feet();
  float best_score = 0;
  for (int i = 0; i < 4; ++i) {
    const Vec3 place = random_goal(context, random);
    const bool is_unseen = is_covered(sim, ray_between(eye, place + (eye - context.feet())),
                                      context.params().sight_mask);
    const float score =
        distance(place, context.feet()) * (is_unseen ? 3.0F : 1.0F) * random.between(0.5F, 1);
    if (score <= best_score || is_harmful(sim, context.slot, place, place)) continue;
    best = place;
    best_score = score;
  }
  return best;
}

// The first of its wishes that it can act on. `present` has no purpose once it is over.
Errand choose_errand(const BrainContext& context, const Errand& present) {
  const Brain& brain = context.brain();
  const std::optional<Clue> enemy = expected_enemy(context);
  const bool is_threatened =
      enemy &&
      (context.sees_target() || (brain.has_seen != 0 && context.seconds_since(brain.seen_at) < 2));
  const bool may_collect = context.sim.now() >= brain.collect_at;
  const auto collect = [&](Vec3 place) {
    return present.purpose == Purpose::collect && present.place == place
               ? present
               : errand_to(context, Purpose::collect, place);
  };
  Random random = context.sim.random(Stream::wander, context.actor().id, context.sim.now());

  const std::optional<Objective> objective = objective_of(context);
  const auto play = [&] {
    return errand_to(context, objective->is_nearby_enough ? Purpose::escort : Purpose::objective,
                     objective->place);
  };
  if (objective && objective->is_raid) {
    if (present.purpose == Purpose::detour) return present;
    const bool sets_out = brain.purpose == Purpose::none;
    if (const auto by = sets_out ? detour_to(context, objective->place, random) : std::nullopt)
      return errand_to(context, Purpose::detour, *by);
  }
  if (objective && objective->is_urgent) return play();
  if (present.purpose == Purpose::hide &&
      (!enemy || is_hidden_at(context, present.place, enemy->place)))
    return present;
  if (may_collect) {
    const auto pickup =
        urgent_pickup(context, is_threatened ? std::optional(enemy->place) : std::nullopt);
    // An enemy who is as badly off is finished first.
    const bool presses_on = context.sees_target() && fighting_range(context) && !is_losing(context);
    if (pickup && !presses_on)
      return present.purpose == Purpose::collect && !is_threatened ? present : collect(*pickup);
  }
  if (is_threatened) {
    if (const std::optional<Errand> cover = errand_to_cover(context, enemy->place)) return *cover;
  }
  if (context.sees_target()) {
    if (!must_close_in(context)) return {};
    if (is_safe_to_visit(context, brain.last_seen))
      return errand_to(context, Purpose::hunt, brain.last_seen);
    // An enemy that it can neither reach nor shoot at does not hold it.
    if (!gets_no_shot(context)) return {};
  }
  if (objective) return play();
  if (present.purpose == Purpose::flank) return present;
  if (enemy && present.purpose == Purpose::hunt && distance(enemy->place, present.place) < 3)
    return present;
  if (enemy && is_safe_to_visit(context, enemy->place)) {
    const bool is_new = brain.purpose != Purpose::hunt && brain.purpose != Purpose::flank;
    const std::optional<Vec3> flank =
        is_new ? flanking_place(context, enemy->place, random) : std::nullopt;
    if (flank) return {Purpose::flank, *flank, context.tick_in(4)};
    return errand_to(context, Purpose::hunt, enemy->place);
  }
  if (present.purpose == Purpose::hunt || present.purpose == Purpose::collect) return present;
  if (const auto pickup = may_collect ? wanted_pickup(context) : std::nullopt)
    return collect(*pickup);
  if (present.purpose == Purpose::roam) return present;
  return errand_to(context, Purpose::roam, place_to_search(context, random));
}

// Such an errand does not end on arrival: the bot stays.
bool is_for_objective(const Brain& brain) { return brain.purpose >= Purpose::objective; }

// Whether it has meant to travel for a few seconds, and has not.
bool is_getting_nowhere(const BrainContext& context) {
  Brain& brain = context.brain();
  const Sim& sim = context.sim;
  const bool is_crossing = is_on_link(sim.route(context.slot));
  const Motion& motion = context.actor().motion;
  const bool is_carried = is_crossing && (motion.grounded == 0 || motion.ground != 0);
  const bool means_to_stay = brain.purpose == Purpose::none || brain.purpose == Purpose::hide ||
                             (is_for_objective(brain) && brain.arrived != 0);
  const MovementParams& movement = sim.params(context.slot).movement;
  // Far enough that running to and fro between two routes does not count.
  const float stride =
      min(0.6F * max(movement.run_speed, movement.walk_speed), 1.2F * movement.walk_speed);
  const bool has_moved = distance(brain.anchor, context.feet()) > stride;
  // It waits longer for a lift.
  const bool is_stuck = !means_to_stay && !has_moved && !is_carried &&
                        context.seconds_since(brain.anchored_at) > (is_crossing ? 9.0F : 3.0F);
  if (means_to_stay || has_moved || is_stuck) {
    brain.anchor = context.feet();
    brain.anchored_at = context.sim.now();
  }
  return is_stuck;
}

// The errand that it is on, or none if that has just ended.
Errand review_errand(const BrainContext& context) {
  Brain& brain = context.brain();
  const bool is_stuck = is_getting_nowhere(context);
  if (brain.purpose == Purpose::collect && !is_pickup_at(context, brain.destination)) return {};
  // It stays in a hiding place for as long as that hides it.
  const bool has_arrived = brain.arrived != 0 && !is_for_objective(brain) &&
                           (brain.purpose != Purpose::hide || context.sees_target());
  if (!is_stuck && !has_arrived && context.sim.now() < brain.give_up_at)
    return {brain.purpose, brain.destination, brain.give_up_at};
  // The pickup is still there, so it is out of reach.
  if (brain.purpose == Purpose::collect && brain.give_up_at != 0)
    brain.collect_at = context.tick_in(8);
  if (brain.purpose == Purpose::hunt && !context.sees_target())
    brain.checked_at = context.sim.now();
  if (is_stuck) {
    ai::route(context.sim, context.slot) = {};
    break_free(context);
  }
  return {};
}

}  // namespace

void update_destination(const BrainContext& context) {
  Brain& brain = context.brain();
  const Errand present = review_errand(context);
  const Errand errand = choose_errand(context, present);
  if (errand.purpose != present.purpose || distance(errand.place, present.place) > 3) {
    forget_route(context.sim, context.slot);
    brain.arrived = 0;
  }
  // Strafing has taken it off its post.
  if (is_for_objective(brain) && distance(errand.place, context.feet()) > escort_distance + 1)
    brain.arrived = 0;
  // It does not finish a sidestep when it has to get away.
  if (errand.purpose == Purpose::hide && brain.purpose != Purpose::hide) brain.step_ends_at = 0;
  brain.purpose = errand.purpose;
  brain.destination = errand.place;
  brain.give_up_at = errand.give_up_at;
}

Destination destination_of(const BrainContext& context) {
  const Brain& brain = context.brain();
  switch (brain.purpose) {
    case Purpose::collect:
    case Purpose::objective: return {brain.destination, 0};
    case Purpose::detour:
    case Purpose::escort: return {brain.destination, escort_distance};
    case Purpose::hide: return {brain.destination, hiding_radius};
    default:
      return context.sees_target() ? Destination{brain.destination, 0, context.target}
                                   : Destination{brain.destination, context.params().reach_radius};
  }
}

std::optional<Clue> expected_enemy(const BrainContext& context) {
  const std::optional<Clue> clue = recent_clue(context, context.params().memory);
  return clue && (context.sees_target() || clue->tick > context.brain().checked_at) ? clue
                                                                                    : std::nullopt;
}

}  // namespace fpssim
