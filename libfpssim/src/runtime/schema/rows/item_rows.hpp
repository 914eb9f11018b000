// The rows that sim/items owns.
#pragma once

#include "runtime/schema/field_list.hpp"
#include "runtime/schema/rows/row.hpp"

// clang-format off
namespace fpssim {

// An actor has one for each run of 32 zones, up to `capacity.zones`. If there are more runs than
// that, a row that is empty is lent to whichever run needs it.
struct Presence {
  static constexpr RowInfo info{"presence", true};
  FPSSIM_FIELDS(Presence,
      (uint32_t, zones),    // a bit for each of 32 zones, set while the actor is in it
      (int32_t, shift),     // from the row's own run to the one that it is lent to
      (uint32_t, hurt_at))  // next, by a zone; in an actor's first row
};

// Only where there is water.
struct Breath {
  static constexpr RowInfo info{"breath", true};
  FPSSIM_FIELDS(Breath,
      (uint32_t, ticks_under),  // for which its eyes have been under water
      (Vec3, dived_from))       // m: where its feet were when they went under
};

struct Pickup {
  static constexpr RowInfo info{"pickup"};
  FPSSIM_FIELDS(Pickup,
      (uint32_t, available),  // 0 or 1
      (uint32_t, was_put),  // an edit has chosen its place
      (Vec3, position),       // m
      (uint32_t, back_at),    // 0 unless it is waiting to return; for a drop, when it goes
      (int32_t, rounds))      // that a dropped weapon had left; 0 for a new one's
};

struct Zone {
  static constexpr RowInfo info{"zone"};
  FPSSIM_FIELDS(Zone,
      (Vec3, offset),          // m from where the scenario has it
      (int32_t, holder),       // the team that is alone in a control zone, if `held_ticks` is not 0
      (uint32_t, held_ticks))  // for which it has been
};

struct Flag {
  static constexpr RowInfo info{"flag"};
  FPSSIM_FIELDS(Flag,
      (uint32_t, carrier),  // an id, or 0
      (uint32_t, back_at),  // 0 unless it has been dropped
      (Vec3, offset))       // m from its home
};

}  // namespace fpssim
// clang-format on
