// The rows that sim/ai owns.
#pragma once

#include "runtime/schema/field_list.hpp"
#include "runtime/schema/rows/row.hpp"

// clang-format off
namespace fpssim {

// The points of a body that are looked for, in this order. Left and right are the viewer's.
enum class BodyPart : uint8_t { middle, head, left, right };

// Why a bot goes where it does.
enum class Purpose : uint8_t { none, roam, collect, flank, hunt, hide, detour, objective, escort };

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
      (uint32_t, look_at),              // next, if it has a `look_interval`
      (uint32_t, heard_at),             // an enemy was, last
      (uint32_t, clue_at),              // it last heard an enemy, or was told of one by an ally
      (Vec3, clue),                     // m: where that was
      (uint8_t, backward),              // along its markers
      (uint8_t, begun),                 // it has acted in this state
      (uint8_t, has_left_start),        // its first state
      (BodyPart, seen_part),            // of the target, when it was last seen

      // The rest is the bot's.
      (uint32_t, foe),                  // the id of the last enemy that it fought
      (Vec3, foe_velocity),             // m/s, when that was last seen
      (uint32_t, fought_at),            // last
      (uint32_t, click_at),             // it may press the trigger again
      (uint32_t, decide_at),            // it next thinks about where to go
      (uint32_t, checked_at),           // what it knew of enemies by then has been followed up
      (Vec3, destination),              // m
      (uint32_t, give_up_at),           // on that
      (uint32_t, hide_at),              // it may hide from a stronger enemy again
      (uint32_t, collect_at),           // it may go for a pickup again
      (Vec3, anchor),                   // m: it has stayed near here
      (uint32_t, anchored_at),          // since then
      (Vec3, step_to),                  // m: the end of a sidestep
      (uint32_t, step_ends_at),         // that sidestep
      (uint8_t, step_runs),             // it takes that at a run
      (Purpose, purpose),               // of going to `destination`
      (Padding<2>, padding, derived))
};

enum class OrderKind : uint32_t { none, go_to, follow, attack, hold };

// While there is one, it overrules the brain's states.
struct Order {
  static constexpr RowInfo info{"order", true};
  FPSSIM_FIELDS(Order,
      (OrderKind, kind),   // none: there is no order
      (uint32_t, target),  // an id, to follow or attack
      (Vec3, position))    // m, to go to or hold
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
