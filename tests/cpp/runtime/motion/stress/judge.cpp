#include "runtime/motion/stress/judge.hpp"

namespace fpssim::testing {
namespace {

constexpr double stillness = 1e-4;  // metres a tick
constexpr double top_slide_speed = 5;
constexpr double steepest_walk = 50.01;
constexpr double steepest_slide = 65.01;
constexpr double sink_speed = 0.5;
constexpr double climb_out_height = 0.6;
constexpr double quake_acceleration = 10;

// Metres by which a platform's edge may wedge a round head or foot aside, which adds no velocity.
double wedged(const Tick& tick, double dt) {
  return tick.jostle > 0 ? 4 * tick.jostle * dt + 0.01 : 1e-3;
}

bool is_within(const std::vector<Block>& zones, Point low, double height, double reach) {
  return std::any_of(zones.begin(), zones.end(),
                     [&](const Block& zone) { return zone.distance_to(low, height) <= reach; });
}

}  // namespace

Observed observe(const fps_actor& actor) {
  const auto point = [](const auto& v) { return Point{v[0], v[1], v[2]}; };
  return {{point(actor.position), actor.radius, actor.height},
          point(actor.velocity),
          point(actor.ground_normal),
          actor.grounded != 0,
          actor.sliding != 0};
}

// A thing that only trembles excuses nothing.
bool Judge::is_jostled(const Tick& tick) const { return tick.jostle * can_.dt > 0.5 * stillness; }

bool Judge::may_climb(const Tick& tick) const {
  const Body& body = tick.after.body;
  return is_within(terrain_.ladders, body.feet, body.height,
                   body.radius + norm(tick.move()) + 0.02);
}

bool Judge::may_swim(const Tick& tick) const {
  const Point waist = tick.after.body.feet + Point{0, 0, can_.swim_depth};
  // It may fall in and leap out again within one tick.
  const double way = std::max(norm(tick.move()), -tick.before.velocity.z * can_.dt);
  return is_within(terrain_.pools, waist, 0, way + wedged(tick, can_.dt) + 0.02);
}

// Onto a bank: only at the surface, and when it pushes at something.
double Judge::leap_speed(const Tick& tick) const {
  if (!may_swim(tick) || flat_norm(tick.stroke) == 0) return 0;
  const double reach = norm(tick.move()) + wedged(tick, can_.dt) + 0.02;
  if (terrain_.clearance(tick.after.body, reach) >= reach - 1e-9) return 0;
  return std::sqrt(2 * can_.gravity * (can_.eye_height + climb_out_height + 0.11));
}

// What a stroke adds in quake mode, in any direction and whatever the speed already is.
double Judge::quake_stroke(const Tick& tick) const {
  return can_.is_quake && may_swim(tick) ? 4 * std::max(can_.swim_speed, sink_speed) * can_.dt : 0;
}

double Judge::rising_speed(const Tick& tick) const {
  double speed = tick.before.velocity.z;
  if (tick.jumped) speed = std::max(speed, can_.jump_speed);
  if (may_climb(tick) && norm(tick.stroke) > 0) speed = std::max(speed, can_.climb_speed);
  if (may_swim(tick) && (tick.stroke.z > 0 || tick.holds_jump))
    speed = std::max(speed + quake_stroke(tick), can_.swim_speed);
  return std::max(speed, leap_speed(tick)) + tick.jostle;
}

// All that input and gravity can account for.
double Judge::speed_limit(const Tick& tick) const {
  const Point v = tick.before.velocity;
  const double speed = tick.before.stands() ? norm(v) : flat_norm(v);
  double own = can_.is_quake ? speed + quake_acceleration * norm(tick.wish) * can_.dt
                             : std::max(speed, norm(tick.wish));
  if (may_climb(tick)) own = std::max({own, can_.climb_speed, tick.jumped ? can_.walk_speed : 0});
  if (may_swim(tick) && !can_.is_quake) own = std::max({own, can_.swim_speed, sink_speed});
  own += quake_stroke(tick) + 2 * tick.jostle;
  if (tick.before.stands() && tick.after.stands() && !tick.jumped) {
    // It may have rolled off an edge within the tick, for which it has to have lost height.
    const double drop = std::max(-tick.move().z, 0.0);
    return std::min(own + can_.gravity * can_.dt, std::sqrt(own * own + 2 * can_.gravity * drop));
  }
  return std::hypot(own, std::max(rising_speed(tick), quake_stroke(tick) - v.z)) +
         can_.gravity * can_.dt;
}

double Judge::steepest_met(const Tick& tick, double limit) const {
  return terrain_.steepest_near(tick.before.body, norm(tick.move()) + 0.002, limit);
}

// The same, with what a slide adds if there is one to touch.
double Judge::sliding_limit(const Tick& tick) const {
  const bool may_slide = steepest_met(tick, steepest_slide) > steepest_walk - 0.02;
  return speed_limit(tick) + (may_slide ? top_slide_speed : 0);
}

bool Judge::gains_speed(const Tick& tick) const {
  const double speed = std::max(norm(tick.after.velocity),
                                (flat_norm(tick.move()) - wedged(tick, can_.dt)) / can_.dt);
  const auto exceeds = [&](double limit) { return speed > limit * 1.01 + 1e-3; };
  return exceeds(speed_limit(tick)) && exceeds(sliding_limit(tick));
}

// Only walkable ground may turn a body upward.
bool Judge::is_lifted(const Tick& tick) const {
  const bool walked = tick.before.stands() || tick.after.stands() ||
                      (tick.landed && steepest_met(tick, steepest_walk) >= 0);
  const bool may_step = can_.is_quake || may_climb(tick) || may_swim(tick);
  const double height = tick.move().z - wedged(tick, can_.dt) - (may_step ? can_.step_height : 0);
  const double rise = std::max(tick.after.velocity.z - 0.01, walked ? 0 : height / can_.dt);
  if (rise <= 1.01 * std::max(rising_speed(tick), 0.0)) return false;
  // A round foot meets a ridge at any angle.
  const bool met_ridge =
      tick.landed && terrain_.has_ridge_near(tick.before.body, norm(tick.move()), steepest_walk);
  const double slope = walked || met_ridge ? steepest_walk : steepest_met(tick, steepest_walk);
  return rise > speed_limit(tick) * sine(slope) && rise > sliding_limit(tick) * sine(slope);
}

bool Judge::passes_through(const Tick& tick) {
  const double way = speed_limit(tick) * can_.dt + 2 * can_.step_height;
  return !terrain_.connects(tick.before.body.bottom(), tick.after.body.bottom(), way);
}

// Going to and fro on one spot while the input stays the same.
bool Judge::jitters(const Tick& tick) {
  const Point move = tick.move();
  // A leap at a bank that it cannot mount is made again and again, as a held jump may be.
  const bool leaps = tick.after.velocity.z > std::max(tick.before.velocity.z, 0.0) + 1 &&
                     leap_speed(tick) > 0 && !may_climb(tick);
  // As in the game, a swimmer in quake mode bobs at the surface.
  const bool bobs = can_.is_quake && tick.holds_jump && may_swim(tick);
  if (tick.held_for == 0 || leaps || bobs || is_jostled(tick) ||
      norm(tick.after.body.feet - shaking_round_) > 0.25) {
    shaking_round_ = tick.after.body.feet;
    reversals_ = 0;
  }
  if (norm(move) < stillness) return false;
  if (inner(move, last_move_) < -0.5 * norm(move) * norm(last_move_)) ++reversals_;
  last_move_ = move;
  return reversals_ > 8;
}

// Whatever holds a body up is ground that it can jump from.
bool Judge::hangs(const Tick& tick) {
  const bool held_up = !tick.after.stands() && norm(tick.move()) < 0.005 * can_.dt &&
                       !may_climb(tick) && !may_swim(tick);
  hanging_for_ = held_up ? hanging_for_ + can_.dt : 0;
  return hanging_for_ > 0.25;
}

// Staying put although the way that it wishes to go is free.
bool Judge::sticks(const Tick& tick) {
  // A swimmer goes where it looks, which may be into the bottom.
  const bool wishes = norm(tick.wish) > 0.1 && (!may_swim(tick) || flat_norm(tick.stroke) > 0.2);
  const bool stays = tick.after.stands() && wishes && tick.held_for > 0 && !is_jostled(tick) &&
                     norm(tick.move()) < 0.005 * can_.dt;
  const bool was_short = stuck_for_ <= 0.1;
  stuck_for_ = stays ? stuck_for_ + can_.dt : 0;
  if (!was_short || stuck_for_ <= 0.1) return false;
  const Point normal = tick.after.ground_normal;
  const Point way = tick.wish - Point{0, 0, inner(tick.wish, normal) / normal.z};
  // At the steepest that it can walk, the free way on may be too steep.
  const double margin = steepest_met(tick, steepest_slide) > steepest_walk ? 0.5 : 0.1;
  if (way.z > 0 && normal.z < cosine(steepest_walk - margin)) return false;
  const double least = terrain_.clearance(tick.after.body, 0) - 2e-5;
  for (const double length : {0.001, 0.003, 0.01, 0.03, 0.1, 0.2}) {
    const Body ahead = tick.after.body.moved(way * (length / norm(way)));
    if (terrain_.clearance(ahead, 0) < least) return false;
  }
  return true;
}

// In water `jump` swims, on a ladder it lets go, and in quake mode a press can wait.
bool Judge::jumps_wrongly(const Tick& tick) const {
  if (tick.jumped)
    return !(tick.before.stands() || may_climb(tick)) ||
           !(tick.pressed_jump || (can_.is_quake && tick.holds_jump));
  return tick.pressed_jump && tick.before.stands() && !may_swim(tick) && !is_jostled(tick);
}

// With no input, a ladder holds a body that has a good grip on it.
bool Judge::slips_on_ladder(const Tick& tick) const {
  const Body& body = tick.before.body;
  return since_jump_ > 0.35 && norm(tick.stroke) == 0 && !is_jostled(tick) && !may_swim(tick) &&
         !tick.before.grounded && tick.before.velocity.z <= 0 &&
         is_within(terrain_.ladders, body.bottom(), 0, body.radius - 0.02) &&
         norm(tick.move()) > 0.016;
}

const char* Judge::fault(const Tick& tick) {
  const double gap = terrain_.clearance(tick.after.body, tick.after.grounded ? 0.01 : 0);
  deepest_ = std::max(deepest_, -gap);
  if (!(gap >= -0.01)) return "ends inside a surface";
  if (gap > 0.005) return "is grounded on nothing";
  if (passes_through(tick)) return "passes through a surface";
  if (gains_speed(tick)) return "gains speed";
  if (is_lifted(tick)) return "is lifted by a steep face";
  if (jumps_wrongly(tick)) return "jumps wrongly";
  since_jump_ = tick.jumped ? 0 : since_jump_ + can_.dt;
  if (slips_on_ladder(tick)) return "slips on a ladder";
  if (jitters(tick)) return "jitters";
  if (hangs(tick)) return "hangs without standing";
  if (sticks(tick)) return "sticks";
  const bool idles = norm(tick.wish) == 0 && norm(tick.stroke) == 0 && !tick.holds_jump &&
                     !is_jostled(tick) && tick.held_for > 1 && tick.before.stands() &&
                     tick.after.stands() && norm(tick.before.velocity) == 0;
  return idles && norm(tick.move()) > stillness ? "creeps at rest" : nullptr;
}

}  // namespace fpssim::testing
