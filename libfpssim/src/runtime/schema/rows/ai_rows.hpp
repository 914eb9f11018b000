// The rows that sim/ai owns.
#pragma once

#include "runtime/schema/field_list.hpp"
#include "runtime/schema/rows/row.hpp"

// clang-format off
namespace fpssim {

struct Brain {
  static constexpr RowInfo info{"brain", true};
  FPSSIM_FIELDS(Brain,
      (uint32_t, state),                // the key of its name
      (uint32_t, unreported_previous),  // the state before an edit, for the next tick's events
      (uint32_t, entered_at),           // that state
      (uint32_t, target),               // an id, or 0
      (uint8_t, visible),               // the target is
      (uint8_t, has_seen),              // any target, in this life
      (uint8_t, has_goal),              // `goal` is set
      (uint8_t, arrived),               // where its action was taking it
      (uint32_t, seen_at),              // a target was, last
      (Vec3, last_seen),                // m: where its feet were
      (Vec3, goal),                     // m, of wandering and fleeing
      (uint32_t, marker),               // the index of the one that it patrols to
      (uint32_t, click_at),             // a bot may press the trigger again
      (uint8_t, backward),              // along its markers
      (uint8_t, begun),                 // it has acted in this state
      (uint8_t, has_left_start),        // its first state
      (Padding<1>, padding, derived))
};

struct Route {
  static constexpr uint32_t window = 8;
  using Corners = std::array<Vec3, window>;
  static constexpr RowInfo info{"route", true};
  FPSSIM_FIELDS(Route,
      (uint8_t, count),           // of corners
      (uint8_t, next),            // the index of the one that it heads for
      (uint8_t, truncated),       // the route goes on past the last
      (uint8_t, setbacks),        // how often it has been stuck of late
      (Corners, corners),         // m
      (Vec3, goal),               // m: what it was planned for
      (Vec3, checkpoint),         // m: where it last made progress
      (uint32_t, checkpoint_at),  // that progress was made
      (uint32_t, replan_at),      // 0 before the first plan
      (uint32_t, yield_until),    // the tick until which it tries to get unstuck
      (uint32_t, side_until),     // the tick until which it keeps to one side of obstacles
      (uint8_t, passes_left),     // that side
      (uint8_t, queued),          // it is waiting for somebody
      (uint16_t, link),           // the number of the one at the last corner, or that it is on
      (uint32_t, link_stage_at),  // that stage began
      (uint16_t, missed_link),    // the number of the last that it failed to cross
      (uint8_t, link_stage),      // a LinkStage
      (uint8_t, barred),          // it falls short of the goal because of an obstacle
      (uint32_t, makes_way_until),  // the tick until which it makes way for `leader`
      (uint32_t, leader),         // a slot
      (Vec3, aside),              // the direction in which it does, or zero for along its route
      (uint32_t, strays_until),   // the tick until which it doubts its leg, having left it
      (uint32_t, pinned_until), // the tick until which others leave it room to get out of a corner
      (uint8_t, place),           // in the chain of those who do, from 1
      (uint8_t, minds_actors),    // it plans round those who will not move
      (uint8_t, crosses_hazard),  // it was planned to
      (uint8_t, backs_out))       // `aside` is along the leader's route
};

}  // namespace fpssim
// clang-format on
