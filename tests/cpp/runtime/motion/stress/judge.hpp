// What must hold of every tick of a body's movement. It knows nothing of how the controller works.
#pragma once

#include <fpssim/fpssim.h>

#include "runtime/motion/stress/terrain.hpp"

namespace fpssim::testing {

struct Observed {
  Body body;
  Point velocity;
  Point ground_normal;
  bool grounded = false;
  bool sliding = false;

  bool stands() const { return grounded && !sliding; }
};

Observed observe(const fps_actor& actor);

struct Tick {
  Observed before;
  Observed after;
  Point wish;         // the wished velocity
  Point stroke;       // where it would climb or swim, of at most unit length in each part
  double jostle = 0;  // the speed of the fastest thing that moved within its reach
  bool holds_jump = false;
  bool pressed_jump = false;
  bool jumped = false;
  bool landed = false;
  double held_for = 0;  // since the input last changed

  Point move() const { return after.body.feet - before.body.feet; }
};

struct Abilities {
  double dt = 0;
  double gravity = 0;
  double jump_speed = 0;
  double step_height = 0;
  double walk_speed = 0;
  double climb_speed = 0;
  double swim_speed = 0;
  double swim_depth = 0;
  double eye_height = 0;
  bool is_quake = false;
};

class Judge {
 public:
  Judge(Terrain& terrain, const Abilities& abilities) : terrain_(terrain), can_(abilities) {}

  // What is wrong with this tick, or null.
  const char* fault(const Tick& tick);
  double deepest() const { return deepest_; }
  // At some moment of the tick.
  bool may_climb(const Tick& tick) const;
  bool may_swim(const Tick& tick) const;

 private:
  bool is_jostled(const Tick& tick) const;
  double leap_speed(const Tick& tick) const;
  double quake_stroke(const Tick& tick) const;
  bool jumps_wrongly(const Tick& tick) const;
  bool slips_on_ladder(const Tick& tick) const;
  double rising_speed(const Tick& tick) const;
  double speed_limit(const Tick& tick) const;
  double steepest_met(const Tick& tick, double limit) const;
  double sliding_limit(const Tick& tick) const;
  bool gains_speed(const Tick& tick) const;
  bool is_lifted(const Tick& tick) const;
  bool passes_through(const Tick& tick);
  bool jitters(const Tick& tick);
  bool hangs(const Tick& tick);
  bool sticks(const Tick& tick);

  Terrain& terrain_;
  Abilities can_;
  double deepest_ = 0;
  Point last_move_;
  Point shaking_round_;
  int reversals_ = 0;
  double hanging_for_ = 0;
  double stuck_for_ = 0;
  double since_jump_ = 0;
};

}  // namespace fpssim::testing
