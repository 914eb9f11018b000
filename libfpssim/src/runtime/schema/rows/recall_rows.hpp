// The rows that sim/recall owns.
#pragma once

#include "runtime/schema/field_list.hpp"
#include "runtime/schema/rows/row.hpp"

// clang-format off
namespace fpssim {

enum class NoiseKind : uint8_t { step, landing, shot, blast };

// An actor has `capacity.sounds` of these, the newest first.
struct Sound {
  static constexpr RowInfo info{"sound", true};
  FPSSIM_FIELDS(Sound,
      (uint32_t, heard_at),  // 0: the row is not in use
      (uint32_t, maker),     // an id
      (Vec3, position),      // m
      (float, loudness),     // 1 at that place, and 0 as far away as it carries
      (NoiseKind, kind),
      (uint8_t, is_enemy),
      (Padding<2>, padding, derived))
};

// One line of a square grid over the level. With `capacity.maps`, an actor has all its lines.
struct Explored {
  static constexpr uint32_t side = 128;  // cells
  using Bits = std::array<uint32_t, side / 32>;
  static constexpr RowInfo info{"explored", true};
  FPSSIM_FIELDS(Explored, (Bits, cells))  // set for those that a player has seen
};

// Where a player last saw an actor. Each seat has one for each slot.
struct Sighting {
  static constexpr uint32_t interval = 4;  // ticks between looks
  static constexpr RowInfo info{"sighting"};
  FPSSIM_FIELDS(Sighting,
      (uint32_t, actor),    // an id; 0: the row is not in use
      (uint32_t, seen_at),
      (Vec3, position))     // m, of its middle
};

}  // namespace fpssim
// clang-format on
