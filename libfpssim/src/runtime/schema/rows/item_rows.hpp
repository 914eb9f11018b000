// The rows that sim/items owns.
#pragma once

#include "runtime/schema/field_list.hpp"
#include "runtime/schema/rows/row.hpp"

// clang-format off
namespace fpssim {

struct Presence {
  static constexpr RowInfo info{"presence", true};
  FPSSIM_FIELDS(Presence,
      (uint32_t, zones),    // a bit for each of 32 zones, set while the actor is in it
      (uint32_t, hurt_at))  // next, by a zone; in an actor's first row
};

struct Pickup {
  static constexpr RowInfo info{"pickup"};
  FPSSIM_FIELDS(Pickup,
      (uint32_t, available),  // 0 or 1
      (Vec3, position),       // m
      (uint32_t, back_at))    // 0 unless it is waiting to return
};

}  // namespace fpssim
// clang-format on
