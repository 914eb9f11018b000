// Seeded levels. Stored scenarios depend on every draw: a change needs a new kind or a new key.
#pragma once

#include "compiler/generate/plan.hpp"
#include "runtime/math/random.hpp"

namespace fpssim {

struct GeneratorSettings {
  Cell size;  // in cells, or in rooms
  double cell_size = 0;
  double wall_height = 0;
  bool ceiling = false;
  double loops = 0;
  int32_t room_size = 0;
  int32_t floors = 0;
  double cover = 0;
  bool is_half = false;  // its side toward +X has openings that meet those of a half-turned copy
};

inline constexpr double thin_wall = 0.5;

// Each adds its solids, and returns its storeys for furnishing.
std::vector<Plan> add_maze(LevelParts& parts, const GeneratorSettings& settings, Random& random);
std::vector<Plan> add_rooms(LevelParts& parts, const GeneratorSettings& settings, Random& random);
std::vector<Plan> add_arena(LevelParts& parts, const GeneratorSettings& settings, Random& random);

// Both ends included.
inline int32_t draw_between(Random& random, int32_t low, int32_t high) {
  return low + static_cast<int32_t>(random.below(static_cast<uint32_t>(high - low + 1)));
}

// Removes a random item, and returns it.
template <class Item>
Item draw_from(Random& random, std::vector<Item>& items) {
  std::swap(items.back(), items[random.below(static_cast<uint32_t>(items.size()))]);
  const Item item = items.back();
  items.pop_back();
  return item;
}

}  // namespace fpssim
