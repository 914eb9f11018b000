
#include "runtime/sim/ai/bot/bot_footwork.hpp"

#include "runtime/sim/ai/bot/bot_weapons.hpp"
#include "runtime/sim/ai/edges.hpp"
#include "runtime/sim/ai/link_following.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

float step_speed(const BrainContext& context, bool runs) {
  const MovementParams& movement = context.sim.params(context.slot).movement;
  return max(runs ? movement.run_speed : movement.walk_speed, 0.1F);
}

// How far it goes on at this speed once it pushes the other way.
float braking_distance(const BrainContext& context, float speed) {
  return min(square(speed) / (2 * max(context.sim.params(context.slot).movement.acceleration, 1)),
             4);
}

void begin_step(const BrainContext& context, Vec3 offset, float seconds, bool runs) {
  Brain& brain = context.brain();
  brain.step_to = context.feet() + offset;
  brain.step_ends_at = context.tick_in(seconds);
  brain.step_runs = runs ? 1 : 0;
  forget_route(context.sim, context.slot);
}

// To the nearest ground that does not hurt.
bool leave_harm(const BrainContext& context) {
  const Sim& sim = context.sim;
  const Vec3 feet = context.feet();
  if (!is_harmful(sim, context.slot, feet, feet)) return false;
  const BodyParams& body = sim.params(context.slot).body;
  for (const float away : {0.75F, 1.5F, 3.0F, 6.0F}) {
    for (int i = 0; i < 8; ++i) {
      const Vec3 way = forward_axis(sin_cos(context.actor().yaw + 45.0F * static_cast<float>(i)));
      if (is_harmful(sim, context.slot, feet + way * away, feet + way * away) ||
          !has_floor_at(sim, context.slot, way * away) ||
          is_obstructed(sim, {feet + vertical(0.5F * body.height), way, away}, body.collision_mask))
        continue;
      begin_step(context, way * away, away / step_speed(context, true) + 0.2F, true);
      return true;
    }
  }
  return false;
}

// That way for about so long, or failing that the next best way. With none, it waits a moment.
void step_toward(const BrainContext& context, Vec3 way, float seconds, bool runs) {
  if (context.actor().motion.grounded == 0 &&
      context.sim.params(context.slot).movement.mode != MovementMode::fly)
    return;
  if (leave_harm(context)) return;
  const float speed = step_speed(context, runs);
  const float spare =
      context.sim.params(context.slot).body.radius + 0.5F * braking_distance(context, speed);
  const float wanted = min(speed * seconds, 5);
  for (const float angle : {0.0F, 180.0F, 50.0F, -50.0F, 130.0F, -130.0F}) {
    const Vec3 tried = rotated(way, sin_cos(angle));
    const float room = safe_distance(context.sim, context.slot, tried, wanted + spare) - spare;
    if (room >= min(0.5F * wanted, 0.7F))
      return begin_step(context, tried * room, room / speed + 0.1F, runs);
  }
  begin_step(context, {}, 0.3F, false);
}

// A grenade that has all but stopped.
bool is_about_to_burst(const SimView& sim, const Projectile& projectile) {
  return projectile.variant != 0 && length_squared(projectile.velocity) < square(4) &&
         projectile.ends_at < sim.now() + sim.ticks(2);
}

// The way from a grenade, or out of the path of the projectile that would strike soonest.
std::optional<Vec3> way_to_dodge(const BrainContext& context) {
  const Sim& sim = context.sim;
  const Vec3 middle = middle_of(sim, context.slot);
  const float danger = sideways_reach(sim.params(context.slot).body) + 0.3F;
  float soonest = 1;
  std::optional<Vec3> way;
  for (const Projectile& projectile : sim.state.projectiles()) {
    const Vec3 offset = middle - projectile.position;
    if (is_about_to_burst(sim, projectile) && length(offset) < projectile.attack.splash_radius &&
        !is_covered(sim, ray_between(middle, projectile.position), projectile.attack.mask))
      return normalized(horizontal(offset), {1, 0, 0});
    if (projectile.attack.attacker == context.actor().id) continue;
    const float time =
        dot(offset, projectile.velocity) / max(length_squared(projectile.velocity), 1e-6F);
    const Vec3 miss = offset - projectile.velocity * time;
    if (time <= 0 || time >= soonest ||
        length(miss) > danger + 0.5F * projectile.attack.splash_radius ||
        is_covered(sim, ray_between(eye_of(sim, context.slot), projectile.position),
                   context.params().sight_mask))
      continue;
    soonest = time;
    const Vec3 side = normalized(cross(unit_z, projectile.velocity), {1, 0, 0});
    way = dot(side, miss + context.actor().motion.velocity * 0.1F) >= 0 ? side : -side;
  }
  return way;
}

// Where it slides before its new course takes hold; nothing if it is on that course.
std::optional<Vec3> slide_of(const BrainContext& context, Vec3 move) {
  const Motion& motion = context.actor().motion;
  const Vec3 velocity = horizontal(motion.velocity);
  const float speed = length(velocity);
  if (motion.grounded == 0 || speed < 1.5F || move == Vec3{} ||
      dot(velocity, move) > 0.97F * speed * length(move))
    return std::nullopt;
  return velocity * (braking_distance(context, speed) / speed + 2 * context.sim.model.dt);
}

}  // namespace

bool is_stepping(const BrainContext& context) {
  return context.sim.now() < context.brain().step_ends_at &&
         !is_on_link(context.sim.route(context.slot));
}

void take_step(const BrainContext& context, Intent& intent) {
  const Brain& brain = context.brain();
  const Vec3 offset = horizontal(brain.step_to - context.feet());
  intent.run = brain.step_runs != 0;
  if (length(offset) < 2 * step_speed(context, intent.run) * context.sim.model.dt) return;
  intent.move = normalized(offset);
  // Damping stops a body sooner than stepping back would.
  const std::optional<Vec3> slide = slide_of(context, intent.move);
  if (slide && !has_floor_at(context.sim, context.slot, *slide)) intent.move = {};
  brake_before_harm(context, intent);
}

void strafe(const BrainContext& context) {
  if (is_stepping(context) || is_on_link(context.sim.route(context.slot))) return;
  Random random = context.sim.random(Stream::strafe, context.actor().id, context.sim.now());
  const float seconds = random.between(0.3F, 0.9F);
  if (random.unit() > context.by_skill(0.3F, 1.3F)) {
    if (!leave_harm(context)) begin_step(context, {}, seconds, false);
    return;
  }
  const Vec3 offset = horizontal(context.brain().last_seen - context.feet());
  const Vec3 toward = normalized(offset, {1, 0, 0});
  const Vec3 side = cross(unit_z, toward) * (random.below(2) == 0 ? 1.0F : -1.0F);
  const float wanted = fighting_range(context).value_or(unlimited);
  const float advance = length(offset) > wanted                  ? 0.8F
                        : length(offset) < min(0.5F * wanted, 6) ? -0.8F
                                                                 : 0;
  step_toward(context, normalized(side + toward * advance), seconds,
              random.unit() < square(context.params().skill));
}

void dodge(const BrainContext& context) {
  const Sim& sim = context.sim;
  // It looks out for projectiles twenty times a second.
  if (sim.state.projectiles().empty() || sim.now() % sim.ticks(0.05) != 0 ||
      is_on_link(sim.route(context.slot)))
    return;
  const std::optional<Vec3> way = way_to_dodge(context);
  if (!way || context.chance_for(Stream::dodge, 1).unit() >= context.params().skill) return;
  const Brain& brain = context.brain();
  if (is_stepping(context) && brain.step_runs != 0 &&
      dot(brain.step_to - context.feet(), *way) > 0.5F)
    return;
  step_toward(context, *way, 0.3F, true);
}

void break_free(const BrainContext& context) {
  Random random = context.sim.random(Stream::strafe, context.actor().id, context.sim.now());
  step_toward(context, forward_axis(sin_cos(360 * random.unit())), 1, false);
}

void brake_before_harm(const BrainContext& context, Intent& intent) {
  if (context.sim.objects().zones.empty()) return;
  const std::optional<Vec3> slide = slide_of(context, intent.move);
  if (!slide) return;
  const Vec3 end = context.feet() + *slide;
  if (is_harmful(context.sim, context.slot, end, end)) intent.move = {};
}

}  // namespace fpssim
