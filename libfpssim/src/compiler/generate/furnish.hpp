// Puts spawn points, zones, pickups and flags on plans.
#pragma once

#include "compiler/generate/half_turn.hpp"
#include "compiler/generate/plan.hpp"
#include "runtime/math/random.hpp"

namespace fpssim {

inline constexpr double zone_height = 2;
inline constexpr std::string_view goal_zone = R"({"kind": "goal"})";
inline constexpr std::string_view health_pickup = R"({"kind": "health"})";
inline constexpr std::string_view ammo_pickup = R"({"kind": "ammo"})";

// `json` lacks only the object's place.
void add_zone(LevelParts& parts, std::string_view json, const ShapeBox& box);
void add_pickup(LevelParts& parts, std::string_view json, WorldPoint position);
void add_flag(LevelParts& parts, int32_t team, WorldPoint position);

// The way in which the view from a cell is longest.
float open_yaw(const Plan& plan, Cell cell);

struct Furniture {
  int32_t spawns = -1;  // negative: eight, or as many as fit
  bool teams = false;
  bool goal = false;
  bool flags = false;
  std::vector<std::string> pickups;
};

// Spreads the furniture over the spots of storeys of one size, whose slopes lead to the next.
void furnish(LevelParts& parts, std::span<const Plan> storeys, const Furniture& furniture,
             Random& random);

// The same for the storeys of one half. Team 0's base is at the longest walk from the other half.
void furnish_halves(LevelParts& parts, std::span<const Plan> storeys, const Furniture& furniture,
                    const HalfTurn& turn, Random& random);

}  // namespace fpssim
