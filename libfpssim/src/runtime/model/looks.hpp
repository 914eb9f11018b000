// What a model says about how things look. Only the camera reads it, and it is in no hash.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fpssim {

// Red is the lowest byte, then green and blue.
using Color = uint32_t;

// From the way that HTML writes it.
constexpr Color rgb(uint32_t hex) { return hex >> 16U | (hex & 0xff00U) | (hex & 0xffU) << 16U; }

inline constexpr Color white = rgb(0xffffff);
inline constexpr Color no_color = 0xffff'ffff;

inline constexpr std::array<std::string_view, 7> theme_names{"base", "castle",  "town",  "desert",
                                                             "ice",  "factory", "random"};
inline constexpr uint32_t random_theme = theme_names.size() - 1;

// One for each built-in archetype.
enum class FigureKind : uint8_t {
  player,
  bot,
  quake_player,
  robot,
  hunter,
  ghost,
  charger,
  patroller
};
inline constexpr std::array<std::string_view, 8> figure_names{
    "player", "bot", "quake_player", "robot", "hunter", "ghost", "charger", "patroller"};

}  // namespace fpssim
