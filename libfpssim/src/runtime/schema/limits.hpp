#pragma once

#include <cstdint>

namespace fpssim {

inline constexpr double max_coordinate = 10'000;
inline constexpr uint32_t max_triangles = 5'000'000;
inline constexpr uint32_t max_actors = 16'384;
inline constexpr uint32_t max_projectiles = 1'000'000;
inline constexpr uint32_t max_levels = 10'000;
inline constexpr uint32_t max_weapons = 16;
inline constexpr int32_t max_sounds = 64;  // that one actor remembers
inline constexpr uint32_t max_name_bytes = 63;
inline constexpr uint64_t max_file_bytes = uint64_t{1} << 30U;
// Metres a second. It bounds the work of one move, and keeps every sum finite.
inline constexpr float max_speed = 1000;
inline constexpr float max_platform_speed = 100;
inline constexpr uint32_t all_layers = 0xffff'ffff;

}  // namespace fpssim
