// The world as the player sees it.
#pragma once

#include <map>

#include "game.hpp"
#include "shapes.hpp"

class Scene {
 public:
  // It needs a current OpenGL context.
  Scene();

  // `debug_kinds` is a sum of FPS_DRAW_ flags.
  void draw(const Game& game, double aspect, uint32_t debug_kinds);

 private:
  void draw_level(const Game& game);

  std::map<uint32_t, GLuint> level_lists_;
};
