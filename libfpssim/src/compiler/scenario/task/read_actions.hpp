#pragma once

#include "compiler/scenario/node.hpp"
#include "compiler/scenario/scenario.hpp"

namespace fpssim {

inline constexpr std::array default_controls{Control::forward, Control::right, Control::turn_left,
                                             Control::look_up, Control::jump,  Control::run,
                                             Control::crouch,  Control::fire,  Control::reload};

ActionSpec read_actions(const Node& actions, const Scenario& scenario, Storage& storage);

}  // namespace fpssim
