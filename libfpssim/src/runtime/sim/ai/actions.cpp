

#include "runtime/sim/ai/actions.hpp"

#include "runtime/sim/ai/bot/bot.hpp"
#include "runtime/sim/ai/clues.hpp"
#include "runtime/sim/ai/hiding.hpp"
#include "runtime/sim/ai/link_following.hpp"
#include "runtime/sim/ai/steering.hpp"
#include "runtime/sim/ai/travel.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/space/navmeshes.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/sight.hpp"

namespace fpssim {
namespace {

// From the eye to the part of the target that it sees, or to where that was last seen.
std::optional<Vec3> toward_last_seen(const BrainContext& context) {
  if (context.brain().has_seen == 0) return std::nullopt;
  const Vec3 eye = eye_of(context.sim, context.slot);
  return last_seen_point(context, eye) - eye;
}

// A weapon that fires on a press has to be let go between shots.
bool pulls_trigger(const BrainContext& context) {
  const Weapon* weapon = weapon_in_hand(context.sim, context.slot);
  if (weapon == nullptr) return false;
  if (context.sim.weapon_params(context.slot, context.actor().weapon).trigger != Trigger::press)
    return true;
  return context.actor().fire_held == 0 && context.sim.now() >= weapon->ready_at;
}

Intent chase(const BrainContext& context) {
  Brain& brain = context.brain();
  if (brain.has_seen == 0) {
    brain.arrived = 1;
    return {};
  }
  Intent intent = travel(context, {brain.last_seen, context.params().reach_radius, context.target});
  intent.look = toward_last_seen(context);
  return intent;
}

// Straight at the target's present position, seen or not.
Intent follow(const BrainContext& context) {
  Intent intent;
  if (context.target == no_slot) return intent;
  const Vec3 offset = context.target_feet() - context.feet();
  const Vec3 eye = eye_of(context.sim, context.slot);
  const Vec3 aim = context.sees_target()
                       ? point_on(context.sim, context.target, context.brain().seen_part, eye)
                       : middle_of(context.sim, context.target);
  intent.look = aim - eye;
  if (context.sim.params(context.slot).movement.mode == MovementMode::fly) {
    intent.move = travel(context, {context.target_feet(), 0}).move;
  } else if (horizontal(offset) != Vec3{}) {
    intent.move = steer(context.sim, context.slot,
                        {normalized(horizontal(offset)), length(offset), context.target})
                      .move;
  }
  return intent;
}

uint32_t nearest_marker(const BrainContext& context, std::span<const WorldPoint> markers) {
  uint32_t nearest = 0;
  const auto away = [&](uint32_t i) {
    return length_squared(context.sim.local(markers[i]) - context.feet());
  };
  for (uint32_t i = 1; i < markers.size(); ++i) {
    if (away(i) < away(nearest)) nearest = i;
  }
  return nearest;
}

void next_marker(const BrainContext& context, uint32_t count) {
  Brain& brain = context.brain();
  if (context.params().patrol == PatrolOrder::loop) {
    brain.marker = (brain.marker + 1) % count;
  } else {
    if (brain.marker == 0 || brain.marker == count - 1) brain.backward = brain.marker == 0 ? 0 : 1;
    brain.marker = brain.backward != 0 ? brain.marker - 1 : brain.marker + 1;
  }
  forget_route(context.sim, context.slot);
}

Intent patrol(const BrainContext& context) {
  const std::span<const WorldPoint> markers = context.sim.profile(context.slot).markers;
  if (markers.empty()) return {};
  Brain& brain = context.brain();
  // A life begins at the first marker; a return from another state resumes at the nearest.
  if (brain.begun == 0 && brain.has_left_start != 0)
    brain.marker = nearest_marker(context, markers);
  const auto go = [&] {
    return travel(context,
                  {context.sim.local(markers[brain.marker]), context.params().marker_radius});
  };
  Intent intent = go();
  if (brain.arrived == 0 || markers.size() == 1) return intent;
  next_marker(context, static_cast<uint32_t>(markers.size()));
  intent = go();
  brain.arrived = 1;
  return intent;
}

Random goal_chance(const BrainContext& context) {
  return context.sim.random(Stream::wander, context.actor().id, context.sim.now());
}

template <class Choose>
Intent roam(const BrainContext& context, bool goal_is_stale, Choose choose) {
  Brain& brain = context.brain();
  const Route& route = context.sim.route(context.slot);
  if (brain.has_goal == 0 || brain.arrived != 0 || route.setbacks > 3 || goal_is_stale) {
    brain.goal = choose();
    brain.has_goal = 1;
    forget_route(context.sim, context.slot);
  }
  return travel(context, {brain.goal, context.params().reach_radius});
}

// Of some places nearby, the one that gains most on the threat without passing it.
Vec3 refuge(const BrainContext& context, Vec3 threat) {
  constexpr int tries = 12;
  constexpr float dash = 8;
  Random random = goal_chance(context);
  const Vec3 away = normalized(horizontal(context.feet() - threat), {1, 0, 0});
  const Navmesh* navmesh = navmesh_of(context.sim, context.slot);
  if (navmesh == nullptr || context.sim.params(context.slot).movement.mode == MovementMode::fly)
    return context.feet() + away * dash;
  Vec3 best = context.feet();
  float best_score = -unlimited;
  for (int i = 0; i < tries; ++i) {
    const Vec3 wanted =
        i == 0 ? context.feet() + away * dash
               : context.feet() + rotated(away, sin_cos(random.between(-150, 150))) * dash;
    std::array<Vec3, Route::window> corners;
    const FoundRoute found =
        context.sim.scratch.routes.find(*navmesh, context.feet(), wanted, corners);
    if (found.count == 0) continue;
    const Vec3 end = corners.at(found.count - 1);
    const float score =
        distance(end, threat) + 2 * dot(normalized(corners[0] - context.feet()), away);
    if (score <= best_score || distance(end, context.feet()) < 1) continue;
    best = end;
    best_score = score;
  }
  return best;
}

Intent flee(const BrainContext& context) {
  const Brain& brain = context.brain();
  if (brain.has_seen == 0 && context.target == no_slot) return {};
  const Vec3 threat = brain.has_seen != 0 ? brain.last_seen : context.target_feet();
  const bool is_due = (context.sim.now() - brain.entered_at) % context.sim.ticks(0.5) == 0;
  const bool is_worse = distance(brain.goal, threat) < distance(context.feet(), threat);
  // With nowhere to go, it made no route.
  const bool is_cornered = brain.arrived != 0 && context.sim.route(context.slot).count == 0;
  if (is_cornered && !is_due) return {};
  return roam(context, is_due && is_worse, [&] { return refuge(context, threat); });
}

Intent go_home(const BrainContext& context) {
  Intent intent = travel(context, {context.actor().home, context.params().marker_radius});
  if (context.brain().arrived != 0) intent.look = view_direction(context.actor().home_yaw, 0);
  return intent;
}

Intent investigate(const BrainContext& context) {
  Brain& brain = context.brain();
  listen_to_allies(context);
  const std::optional<Clue> clue = latest_clue(context);
  if (!clue) {
    brain.arrived = 1;
    return {};
  }
  // A route is kept while a noise moves a little.
  if (brain.has_goal == 0 || distance(brain.goal, clue->place) > 2) {
    brain.goal = clue->place;
    brain.has_goal = 1;
    forget_route(context.sim, context.slot);
  }
  Intent intent = travel(context, {clue->place, context.params().reach_radius,
                                   context.sees_target() ? context.target : no_slot});
  if (context.sees_target()) {
    intent.look = toward_last_seen(context);
  } else if (brain.arrived != 0) {
    // It turns on the spot, to look round.
    intent.look = view_direction(context.actor().yaw + 20, 0);
  }
  return intent;
}

Intent take_cover(const BrainContext& context) {
  constexpr float farthest = 16;  // m
  Brain& brain = context.brain();
  listen_to_allies(context);
  const std::optional<Clue> threat = latest_clue(context);
  if (!threat) {
    brain.arrived = 1;
    return {};
  }
  const bool is_due = (context.sim.now() - brain.entered_at) % context.sim.ticks(0.5) == 0;
  if (brain.has_goal == 0 || (is_due && !is_hidden_at(context, brain.goal, threat->place))) {
    const std::optional<Vec3> cover = find_cover(context, threat->place, farthest);
    brain.goal = cover ? *cover : refuge(context, threat->place);
    brain.has_goal = 1;
    forget_route(context.sim, context.slot);
  }
  Intent intent = travel(context, {brain.goal, hiding_radius});
  intent.look = context.sees_target() ? toward_last_seen(context) : threat->place - context.feet();
  return intent;
}

Intent guard(const BrainContext& context) {
  constexpr double attention = 3;  // s
  listen_to_allies(context);
  Intent intent = go_home(context);
  if (context.sees_target()) {
    intent.look = toward_last_seen(context);
    intent.fire = pulls_trigger(context);
  } else if (const auto clue = recent_clue(context, context.sim.ticks(attention))) {
    intent.look = clue->place - context.feet();
  }
  return intent;
}

Intent perform(const BrainContext& context, Action action) {
  switch (action) {
    case Action::stand: return {toward_last_seen(context)};
    case Action::chase: return chase(context);
    case Action::attack: return {toward_last_seen(context), {}, pulls_trigger(context)};
    case Action::patrol: return patrol(context);
    case Action::flee: return flee(context);
    case Action::wander:
      return roam(context, false, [&] {
        Random random = goal_chance(context);
        return random_goal(context, random);
      });
    case Action::follow: return follow(context);
    case Action::charge: {
      Intent intent = follow(context);
      intent.fire = pulls_trigger(context);
      return intent;
    }
    case Action::go_home: return go_home(context);
    case Action::explore: return explore(context);
    case Action::fight: return fight(context);
    case Action::investigate: return investigate(context);
    case Action::take_cover: return take_cover(context);
    case Action::guard: return guard(context);
  }
  return {};
}

}  // namespace

Intent act(const BrainContext& context, const MachineState& state) {
  Intent intent = perform(context, state.action);
  intent.run |= state.run;
  // Whatever it is doing, it finishes a link that it has begun.
  if (const std::optional<Heading> heading = follow_link(context.sim, context.slot)) {
    intent.move = heading->move;
    intent.jump = heading->jump;
    intent.run = false;
  } else if (is_about_to_link(context.sim, context.slot)) {
    intent.run = false;
  }
  context.brain().begun = 1;
  return intent;
}

}  // namespace fpssim
