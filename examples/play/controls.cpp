#include "controls.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace {

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(SDL_tolower(letter));
  return text;
}

}  // namespace

void Controls::bind(const std::string& binding) {
  const size_t mark = binding.find('=');
  const auto entry = keys_.find(lower_case(binding.substr(0, mark)));
  if (mark == std::string::npos || entry == keys_.end())
    throw std::runtime_error("--bind takes ACTION=KEY, with one of these actions:\n" + describe());
  std::string key = lower_case(binding.substr(mark + 1));
  if (key.size() != 6 || key < "mouse1" || key > "mouse5") {
    const SDL_Scancode code = SDL_GetScancodeFromName(key.c_str());
    if (code == SDL_SCANCODE_UNKNOWN) throw std::runtime_error("SDL has no key called " + key);
    key = lower_case(SDL_GetScancodeName(code));
  }
  // Whatever had that key gets the one that is freed.
  for (auto& [action, other] : keys_) {
    if (other == key) other = entry->second;
  }
  entry->second = key;
}

std::string Controls::describe() const {
  std::string text;
  for (const auto& [action, key] : keys_)
    text.append("  ").append(action).append("=").append(key) += '\n';
  return text;
}

std::string Controls::take(const SDL_Event& event) {
  std::string key;
  if (event.type == SDL_MOUSEMOTION) {
    turn_left_ -= static_cast<float>(event.motion.xrel) * degrees_per_count;
    look_up_ +=
        static_cast<float>(event.motion.yrel) * degrees_per_count * (inverts_pitch ? 1.0F : -1.0F);
  } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    key = "mouse" + std::to_string(event.button.button);
  } else if ((event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && event.key.repeat == 0) {
    key = lower_case(SDL_GetScancodeName(event.key.keysym.scancode));
  }
  if (event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN) {
    held_.insert(key);
  } else {
    held_.erase(key);
  }
  const auto bound =
      std::ranges::find_if(keys_, [&](const auto& entry) { return entry.second == key; });
  return bound != keys_.end() ? bound->first : "";
}

fps_input Controls::spend() {
  const auto axis = [&](const char* more, const char* less) {
    return static_cast<float>(is_held(more)) - static_cast<float>(is_held(less));
  };
  fps_input input{.forward = axis("forward", "backward"),
                  .right = axis("right", "left"),
                  .up = axis("jump", "crouch"),
                  .turn_left = std::exchange(turn_left_, 0),
                  .look_up = std::exchange(look_up_, 0),
                  .jump = is_held("jump"),
                  .run = is_held("run"),
                  .crouch = is_held("crouch"),
                  .fire = is_held("fire"),
                  .reload = is_held("reload"),
                  .use = is_held("use")};
  for (uint16_t slot = 1; slot <= 4; ++slot) {
    if (is_held("weapon_" + std::to_string(slot))) input.weapon_slot = slot;
  }
  return input;
}
