#include "hud.hpp"

#include <SDL.h>

#include <array>
#include <cmath>
#include <string_view>

#include "shapes.hpp"

namespace {

constexpr std::string_view letters = "0123456789abcdefghijklmnopqrstuvwxyz.:/-_#";
// Five rows from the top, each an octal digit of three pixels.
constexpr std::array<uint16_t, letters.size()> glyphs{
    075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757, 075717, 025755,
    065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447,
    057755, 065555, 025552, 065644, 025573, 065655, 034216, 072222, 055557, 055552, 055775,
    055255, 055222, 071247, 000002, 002020, 011244, 000700, 000007, 057575};
constexpr uint32_t white = 0xffffff;

void fill(double x, double y, double width, double height) { glRectd(x, y, x + width, y + height); }

// `share` is how much of the text lies left of x.
void write(const std::string& text, double x, double y, double share, double scale = 1,
           double opacity = 1) {
  x -= share * scale * (4.0 * static_cast<double>(text.size()) - 1);
  for (const double shadow : {0.35 * scale, 0.0}) {
    set_color(shadow > 0 ? 0 : white, shadow > 0 ? 0.6 * opacity : opacity);
    for (size_t i = 0; i < text.size(); ++i) {
      const size_t index = letters.find(static_cast<char>(SDL_tolower(text[i])));
      for (uint32_t bit = 0; index != std::string_view::npos && bit < 15; ++bit) {
        const uint32_t row = bit / 3;
        if ((glyphs.at(index) >> (14 - bit) & 1U) != 0)
          fill(x + shadow + scale * static_cast<double>(4 * i + bit % 3), y + shadow + scale * row,
               scale, scale);
      }
    }
  }
}

void draw_crosshair(double x, double y) {
  for (const double side : {-3.0, 1.0}) {
    fill(x + side, y - 0.25, 2, 0.5);
    fill(x - 0.25, y + side, 0.5, 2);
  }
}

std::string ammo_text(const fps_hud& hud) {
  const std::string left = hud.ammo < 0 ? "endless" : std::to_string(hud.ammo);
  return hud.magazine < 0 ? left : std::to_string(hud.magazine) + " / " + left;
}

std::string clock_text(const fps_hud& hud) {
  const auto seconds = static_cast<long>(hud.time_left >= 0 ? std::ceil(hud.time_left) : hud.time);
  return std::to_string(seconds / 60) + (seconds % 60 < 10 ? ":0" : ":") +
         std::to_string(seconds % 60);
}

}  // namespace

void draw_hud(const Game& game, int width, int height, bool is_paused) {
  // In the font's pixels, which are a whole number of the screen's.
  const double pixel = std::max(std::round(height / 180.0), 1.0);
  const double right = width / pixel;
  const double bottom = height / pixel;
  for (const GLenum feature : {GL_DEPTH_TEST, GL_LIGHTING, GL_FOG}) glDisable(feature);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glOrtho(0, right, bottom, 0, -1, 1);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();

  const auto hud = fetch<fps_hud>(fps_world_hud, game.world.get(), game.player.id);
  set_color(0xc01010, game.player.alive != 0 ? 0.35 * game.hurt_glow : 0.45);
  fill(0, 0, right, bottom);
  set_color(game.hit_glow > 0 ? 0xffe14a : hud.crosshair_actor != 0 ? 0xff4030 : white);
  draw_crosshair(right / 2, bottom / 2);
  set_color(0, 0.5);
  fill(6, bottom - 10, 60, 4);
  set_color(0x52e07c);
  fill(6, bottom - 10, 60 * hud.health / hud.max_health, 4);
  write("health " + std::to_string(std::lround(std::ceil(hud.health))), 6, bottom - 18, 0);
  if (hud.weapon_slot != 0)
    write(game.player.reloading != 0 ? "reloading" : "ammo " + ammo_text(hud), right - 6,
          bottom - 11, 1);
  write("score " + std::to_string(hud.score), 6, 6, 0);
  write(clock_text(hud), right / 2, 6, 0.5);
  write("enemies " + std::to_string(hud.enemies_left), right - 6, 6, 1);
  write(game.news, right / 2, 20, 0.5, 1, std::min(3 * game.news_glow, 1.0));
  const uint32_t status = fetch<fps_world_info>(fps_world_get_info, game.world.get()).status;
  if (status != FPS_PLAYING || is_paused)
    write(is_paused ? "paused" : fps_game_status_name(status), right / 2, bottom / 3, 0.5, 4);
}
