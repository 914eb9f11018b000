// Keys and the mouse, turned into an fps_input.
#pragma once

#include <SDL.h>
#include <fpssim/fpssim.h>

#include <map>
#include <set>
#include <string>

class Controls {
 public:
  float degrees_per_count = 0.1F;
  bool inverts_pitch = false;

  // Takes "action=key", with SDL's name for the key, or mouse1 to mouse5.
  void bind(const std::string& binding);
  std::string describe() const;

  // Returns the action whose key this event changes, or an empty string.
  std::string take(const SDL_Event& event);
  bool is_held(const std::string& action) const { return held_.contains(keys_.at(action)); }
  // With the mouse's motion since the last call.
  fps_input spend();

 private:
  std::map<std::string, std::string> keys_{
      {"forward", "w"},  {"backward", "s"},     {"left", "a"},     {"right", "d"},
      {"jump", "space"}, {"run", "left shift"}, {"crouch", "c"},   {"fire", "mouse1"},
      {"reload", "r"},   {"weapon_1", "1"},     {"weapon_2", "2"}, {"weapon_3", "3"},
      {"weapon_4", "4"}, {"debug", "f1"},       {"navmesh", "f2"}, {"restart", "f5"},
      {"pause", "p"},    {"quit", "escape"},    {"slower", "-"},   {"faster", "="},
      {"use", "e"}};
  std::set<std::string> held_;
  float turn_left_ = 0;
  float look_up_ = 0;
};
