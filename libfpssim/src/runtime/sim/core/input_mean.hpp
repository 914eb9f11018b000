#pragma once

#include "runtime/math/functions.hpp"
#include "runtime/schema/messages.hpp"
#include "runtime/schema/state_table.hpp"

namespace fpssim {

// What one agent did over a step, whether a caller, a script or a brain chose it.
class InputMean {
 public:
  void note_view(const Actor& actor) {
    yaw_ = actor.yaw;
    pitch_ = actor.pitch;
  }

  void add(const Input& input, const Actor& after) {
    const bool aims = input.use_aim != 0;
    const std::array axes{input.forward, input.right, input.up,
                          aims ? wrap_degrees(after.yaw - yaw_) : input.turn_left,
                          aims ? after.pitch - pitch_ : input.look_up};
    for (size_t i = 0; i < axes.size(); ++i) sums_[i] += axes[i];
    ++ticks_;
    for (const auto button :
         {&Input::jump, &Input::run, &Input::crouch, &Input::fire, &Input::reload, &Input::use})
      buttons_.*button |= input.*button;
    if (input.weapon_slot != 0) buttons_.weapon_slot = input.weapon_slot;
  }

  Input result() const {
    Input input = buttons_;
    size_t i = 0;
    for (const auto axis :
         {&Input::forward, &Input::right, &Input::up, &Input::turn_left, &Input::look_up})
      input.*axis = static_cast<float>(sums_[i++] / std::max(ticks_, 1));
    return input;
  }

 private:
  std::array<double, 5> sums_{};
  int ticks_ = 0;
  Input buttons_{};
  float yaw_ = 0;
  float pitch_ = 0;
};

}  // namespace fpssim
