#include "sim/actions.hpp"

#include "sim/bot.hpp"
#include "sim/link_following.hpp"
#include "sim/shapes.hpp"
#include "sim/steering.hpp"
#include "sim/weapons.hpp"

namespace fpssim {
namespace {

// From the eye to the target's middle, or to where that was last seen.
std::optional<Vec3> toward_last_seen(const Mind& mind) {
  const Brain& brain = mind.brain();
  if (brain.has_seen == 0) return std::nullopt;
  const uint32_t model = mind.target != no_slot ? mind.target : mind.slot;
  const Vec3 lift = middle_of(mind.sim, model) - mind.sim.actor(model).motion.position;
  return brain.last_seen + lift - eye_of(mind.sim, mind.slot);
}

// A weapon that fires on a press has to be let go between shots.
bool pulls_trigger(const Mind& mind) {
  const Weapon* weapon = weapon_in_hand(mind.sim, mind.slot);
  if (weapon == nullptr) return false;
  if (mind.sim.weapon_params(mind.slot, mind.actor().weapon).trigger != Trigger::press) return true;
  return mind.actor().fire_held == 0 && mind.sim.now() >= weapon->ready_at;
}

Intent chase(const Mind& mind) {
  Brain& brain = mind.brain();
  if (brain.has_seen == 0) {
    brain.arrived = 1;
    return {};
  }
  Intent intent = travel(mind, {brain.last_seen, mind.params().reach_radius, mind.target});
  intent.look = toward_last_seen(mind);
  return intent;
}

// Straight at the target's present position, seen or not.
Intent follow(const Mind& mind) {
  if (mind.target == no_slot) return {};
  const Vec3 offset = mind.target_feet() - mind.feet();
  Intent intent{middle_of(mind.sim, mind.target) - eye_of(mind.sim, mind.slot)};
  if (mind.sim.params(mind.slot).movement.mode == MovementMode::fly) {
    intent.move = travel(mind, {mind.target_feet(), 0}).move;
  } else if (horizontal(offset) != Vec3{}) {
    intent.move =
        steer(mind.sim, mind.slot, {normalized(horizontal(offset)), length(offset), mind.target})
            .move;
  }
  return intent;
}

uint32_t nearest_marker(const Mind& mind, std::span<const WorldPoint> markers) {
  uint32_t nearest = 0;
  const auto away = [&](uint32_t i) {
    return length_squared(mind.sim.local(markers[i]) - mind.feet());
  };
  for (uint32_t i = 1; i < markers.size(); ++i) {
    if (away(i) < away(nearest)) nearest = i;
  }
  return nearest;
}

void next_marker(const Mind& mind, uint32_t count) {
  Brain& brain = mind.brain();
  if (mind.params().patrol == PatrolOrder::loop) {
    brain.marker = (brain.marker + 1) % count;
  } else {
    if (brain.marker == 0 || brain.marker == count - 1) brain.backward = brain.marker == 0 ? 0 : 1;
    brain.marker = brain.backward != 0 ? brain.marker - 1 : brain.marker + 1;
  }
  forget_route(mind.sim, mind.slot);
}

Intent patrol(const Mind& mind) {
  const std::vector<WorldPoint>& markers = mind.sim.profile(mind.slot).markers;
  if (markers.empty()) return {};
  Brain& brain = mind.brain();
  // A life begins at the first marker; a return from another state resumes at the nearest.
  if (brain.begun == 0 && brain.has_left_start != 0) brain.marker = nearest_marker(mind, markers);
  const auto go = [&] {
    return travel(mind, {mind.sim.local(markers[brain.marker]), mind.params().marker_radius});
  };
  Intent intent = go();
  if (brain.arrived == 0 || markers.size() == 1) return intent;
  next_marker(mind, static_cast<uint32_t>(markers.size()));
  intent = go();
  brain.arrived = 1;
  return intent;
}

Random goal_chance(const Mind& mind) {
  return mind.sim.random(Stream::wander, mind.actor().id, mind.sim.now());
}

template <class Choose>
Intent roam(const Mind& mind, bool goal_is_stale, Choose choose) {
  Brain& brain = mind.brain();
  const Route& route = mind.sim.route(mind.slot);
  if (brain.has_goal == 0 || brain.arrived != 0 || route.setbacks > 3 || goal_is_stale) {
    brain.goal = choose();
    brain.has_goal = 1;
    forget_route(mind.sim, mind.slot);
  }
  return travel(mind, {brain.goal, mind.params().reach_radius});
}

// Of some places nearby, the one that gains most on the threat without passing it.
Vec3 refuge(const Mind& mind, Vec3 threat) {
  constexpr int tries = 12;
  constexpr float dash = 8;
  Random random = goal_chance(mind);
  const Vec3 away = normalized(horizontal(mind.feet() - threat), {1, 0, 0});
  const Navmesh* navmesh = navmesh_of(mind.sim, mind.slot);
  if (navmesh == nullptr || mind.sim.params(mind.slot).movement.mode == MovementMode::fly)
    return mind.feet() + away * dash;
  Vec3 best = mind.feet();
  float best_score = -unlimited;
  for (int i = 0; i < tries; ++i) {
    const Vec3 wanted =
        i == 0 ? mind.feet() + away * dash
               : mind.feet() + rotated(away, sin_cos(random.between(-150, 150))) * dash;
    std::array<Vec3, Route::window> corners;
    const FoundRoute found = mind.sim.scratch.routes.find(*navmesh, mind.feet(), wanted, corners);
    if (found.count == 0) continue;
    const Vec3 end = corners.at(found.count - 1);
    const float score = distance(end, threat) + 2 * dot(normalized(corners[0] - mind.feet()), away);
    if (score <= best_score || distance(end, mind.feet()) < 1) continue;
    best = end;
    best_score = score;
  }
  return best;
}

Intent flee(const Mind& mind) {
  const Brain& brain = mind.brain();
  if (brain.has_seen == 0 && mind.target == no_slot) return {};
  const Vec3 threat = brain.has_seen != 0 ? brain.last_seen : mind.target_feet();
  const bool is_due = (mind.sim.now() - brain.entered_at) % mind.sim.ticks(0.5) == 0;
  const bool is_worse = distance(brain.goal, threat) < distance(mind.feet(), threat);
  // With nowhere to go, it made no route.
  const bool is_cornered = brain.arrived != 0 && mind.sim.route(mind.slot).count == 0;
  if (is_cornered && !is_due) return {};
  return roam(mind, is_due && is_worse, [&] { return refuge(mind, threat); });
}

Intent go_home(const Mind& mind) {
  Intent intent = travel(mind, {mind.actor().home, mind.params().marker_radius});
  if (mind.brain().arrived != 0) intent.look = view_direction(mind.actor().home_yaw, 0);
  return intent;
}

Intent perform(const Mind& mind, Action action) {
  switch (action) {
    case Action::stand: return {toward_last_seen(mind)};
    case Action::chase: return chase(mind);
    case Action::attack: return {toward_last_seen(mind), {}, pulls_trigger(mind)};
    case Action::patrol: return patrol(mind);
    case Action::flee: return flee(mind);
    case Action::wander:
      return roam(mind, false, [&] {
        Random random = goal_chance(mind);
        return random_goal(mind, random);
      });
    case Action::follow: return follow(mind);
    case Action::charge: {
      Intent intent = follow(mind);
      intent.fire = pulls_trigger(mind);
      return intent;
    }
    case Action::go_home: return go_home(mind);
    case Action::explore: {
      Intent intent = roam(mind, false, [&] { return place_to_explore(mind); });
      ready_weapons(mind, intent);
      return intent;
    }
    case Action::fight: return fight(mind);
  }
  return {};
}

}  // namespace

Intent travel(const Mind& mind, const Destination& destination) {
  const Heading heading = head_for(mind.sim, mind.slot, destination);
  mind.brain().arrived = heading.arrived ? 1 : 0;
  return {.look = heading.facing, .move = heading.move, .jump = heading.jump};
}

Vec3 random_goal(const Mind& mind, Random& random) {
  const Navmesh* navmesh = navmesh_of(mind.sim, mind.slot);
  const std::optional<Vec3> point =
      navmesh != nullptr ? navmesh->random_point(random, mind.feet()) : std::nullopt;
  return point ? *point : mind.actor().home + forward_axis(sin_cos(360 * random.unit())) * 5;
}

Intent act(const Mind& mind, const MachineState& state) {
  Intent intent = perform(mind, state.action);
  intent.run |= state.run;
  // Whatever it is doing, it finishes a link that it has begun.
  if (const std::optional<Heading> heading = follow_link(mind.sim, mind.slot)) {
    intent.move = heading->move;
    intent.jump = heading->jump;
    intent.run = false;
  } else if (is_about_to_link(mind.sim, mind.slot)) {
    intent.run = false;
  }
  mind.brain().begun = 1;
  return intent;
}

}  // namespace fpssim
