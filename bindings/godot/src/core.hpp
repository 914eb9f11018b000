// FpsCore: one scenario, its world and its stepper. It serves the addon's FpsWorld, whose methods
// of the same names say what these do.
#pragma once

#include <exception>
#include <string>

#include "library.hpp"
#include "to_godot.hpp"
#include "variant.hpp"

namespace fpssim::godot {

class Core {
 public:
  using Value = const Variant&;

  // GDScript has no exceptions: a method that throws returns null, and leaves its message here.
  void set_error(const char* message) { error_ = message; }
  Variant error() { return error_.c_str(); }

  Variant bundled_json(Value name);
  // `source` is a bundled name or a file's bytes. A failure leaves the earlier game as it was.
  void start(Value source, Value folder, Value meshes, Value seed, Value max_ticks);
  void reset(Value seed, Value level);
  // Both give the events. `after_tick` is a Callable that takes those of one tick.
  Variant step(Value inputs, Value ticks, Value after_tick);
  Variant advance(Value seconds, Value inputs, Value after_tick);

  // Between the last two ticks. The poses of actors and objects are by name.
  Variant poses();
  Variant drawn_projectiles();
  Variant level_corners();
  Variant object_corners(Value id);

  Variant hash();
  Variant notes();
  Variant info();
  Variant actor(Value actor);
  Variant actors();
  Variant object(Value id);
  Variant objects();
  Variant projectiles();
  Variant hud(Value actor);
  Variant variables();
  Variant team_variables(Value team);
  Variant evaluate(Value expression);
  Variant raycast(Value origin, Value direction, Value max_distance, Value mask, Value ignore);

  void run(Value statement);
  Variant spawn(Value archetype, Value name, Value team, Value place);
  void teleport(Value actor, Value place);
  void set_variable(Value name, Value value, Value actor, Value team);

  Variant snapshot();
  void restore(Value bytes);
  void record(Value path, Value track);
  void stop_recording();

 private:
  // The state of a call of `step` or `advance`.
  struct Stepping {
    Variant after_tick;
    Variant events = Variant::array();
    std::exception_ptr failure;
  };

  fps_world* world() const;
  Records records() const { return {scenario_.get(), world()}; }
  Owned<fps_stepper> new_stepper(uint32_t max_ticks);
  void refuse_in_after_tick(const char* method) const;
  template <class Advance>
  Variant collect_events(Value after_tick, Advance advance);
  void finish_tick() noexcept;

  Owned<fps_scenario> scenario_;
  Owned<fps_world> world_;
  Owned<fps_stepper> stepper_;
  uint32_t max_ticks_ = 0;
  Stepping* stepping_ = nullptr;
  std::string error_;
};

}  // namespace fpssim::godot
