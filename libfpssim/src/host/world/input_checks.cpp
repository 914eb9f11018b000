
#include "host/world/input_checks.hpp"

#include <algorithm>
#include <cmath>

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/task/actions.hpp"

namespace fpssim {
namespace {

void check_action(const ActionSpec& spec, const float* action) {
  for (size_t i = 0; i < spec.size(); ++i) {
    const float number = action[i];
    const uint32_t count = choice_count(spec, i);
    const bool is_choice = number >= 0 && number < static_cast<float>(count) &&
                           number == static_cast<float>(static_cast<uint32_t>(number));
    if (count == 0 ? std::isfinite(number) : is_choice) continue;
    const std::string subject =
        spec.controls.empty()
            ? "the action"
            : "the action's " +
                  std::string(control_names.at(static_cast<size_t>(spec.controls[i])));
    throw Error(
        subject + " is " + number_text(number) + "; expected " +
        (count == 0 ? "a finite number" : "a whole number from 0 to " + std::to_string(count - 1)));
  }
}

}  // namespace

void check_input(const Model& model, const Input& input) {
  const auto check = [](float value, const char* name) {
    if (!std::isfinite(value)) throw Error(std::string("an input's ") + name + " is not finite");
  };
  check(input.forward, "forward");
  check(input.right, "right");
  check(input.up, "up");
  check(input.turn_left, "turn_left");
  check(input.look_up, "look_up");
  check(input.aim[0], "aim");
  check(input.aim[1], "aim");
  for (const float metres : input.displacement) check(metres, "displacement");
  if (input.lag == 0) return;
  check(input.lag, "lag");
  if (input.lag < 0) throw Error("an input's lag is negative");
  if (model.capacity.lag == 0) throw Error("an input's lag needs capacity.lag in the scenario");
}

void check_agents(const Model& model, const TaskStep& step) {
  const fps_step& arrays = step.arrays();
  const auto players = static_cast<uint32_t>(model.capacity.players);
  if (players == 0) throw Error("the scenario has no player for an agent to be");
  if (arrays.autoreset > FPS_AUTORESET_SAME_STEP) throw Error("unknown autoreset mode");
  if (step.agents() > players || (arrays.players != nullptr && arrays.agents == 0))
    throw Error("there are from 1 to " + std::to_string(players) + " agents");
  for (uint32_t agent = 0; arrays.players != nullptr && agent < step.agents(); ++agent) {
    const uint32_t* own = arrays.players + agent;
    if (*own >= players || std::find(arrays.players, own, *own) != own)
      throw Error("player " + std::to_string(*own) + " does not exist, or is listed twice");
  }
}

void check_actions(const TaskStep& step, size_t worlds) {
  const float* actions = step.arrays().actions;
  if (actions == nullptr) return;
  const ActionSpec& spec = step.task().actions;
  const uint32_t agents = step.agents();
  size_t row = 0;
  try {
    for (; row < worlds * agents; ++row) {
      if (step.is_controlled(row)) check_action(spec, actions + row * spec.size());
    }
  } catch (const Error& error) {
    const std::string world = worlds > 1 ? "world " + std::to_string(row / agents) + ": " : "";
    const std::string agent = agents > 1 ? "agent " + std::to_string(row % agents) + ": " : "";
    throw Error(world + agent + error.what());
  }
}

}  // namespace fpssim
