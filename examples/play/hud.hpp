#pragma once

#include "game.hpp"

// The crosshair, health, ammunition and messages, over a picture of this size in pixels.
void draw_hud(const Game& game, int width, int height, bool is_paused);
