// Turns a host's uneven frames into ticks, and blends the last two ticks for drawing.
#pragma once

#include <functional>
#include <map>

#include "host/world/world.hpp"

namespace fpssim {

// What one actor's controls have done since a tick last took them.
class PendingInput {
 public:
  // The turns and the displacement are this frame's, and the rest is how things stand now.
  void add_frame(const Input& input);
  // The displacement is shared among the ticks that are due, this one included.
  Input take_tick(uint32_t ticks_due);
  // What the next tick will apply.
  const Input& latest() const { return latest_; }

 private:
  struct Button {
    uint8_t presses = 0;  // that no tick has seen
    bool was_sent = false;
  };

  Input latest_{};
  std::array<Button, 6> buttons_;
};

class Stepper {
 public:
  explicit Stepper(uint32_t max_ticks) : max_ticks_(max_ticks) {}

  // Inputs for the next advance are gathered first, so that a bad one changes nothing.
  void clear_frame() { frame_.clear(); }
  void add_to_frame(uint32_t actor, const Input& input) { frame_.emplace_back(actor, input); }
  // It plays the whole frame even if the recording fails: see `World::report_failure`.
  fps_frame advance(World& world, double seconds, const std::function<void()>& after_tick);

  std::span<const Event> events() const { return events_; }
  fps_actor blended(const Sim& sim, uint32_t slot) const;
  fps_object blended(const Sim& sim, fps_object object) const;
  fps_projectile blended(const Sim& sim, fps_projectile projectile) const;

 private:
  void take_frame();
  void remember(const Sim& sim);
  bool follows_memory(const Sim& sim) const;
  // `earlier` is in id order.
  template <class Thing>
  Thing moved_back(const Sim& sim, Thing thing, const std::vector<Thing>& earlier) const;

  uint32_t max_ticks_;
  double fraction_ = 0;  // of a tick, that has passed and is not yet simulated
  std::vector<std::pair<uint32_t, Input>> frame_;
  std::map<uint32_t, PendingInput> pending_;  // by actor id
  std::vector<Event> events_;
  // As they were before the last tick.
  std::optional<uint32_t> earlier_tick_;
  std::vector<fps_actor> earlier_actors_;  // by slot
  std::vector<fps_object> earlier_objects_;
  std::vector<fps_projectile> earlier_projectiles_;
};

}  // namespace fpssim
