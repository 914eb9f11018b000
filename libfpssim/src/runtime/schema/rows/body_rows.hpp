// The rows that sim/bodies owns.
#pragma once

#include "runtime/schema/field_list.hpp"
#include "runtime/schema/motion_state.hpp"
#include "runtime/schema/rows/row.hpp"

// clang-format off
namespace fpssim {

struct ActorBody {
  Motion motion;
  FPSSIM_FIELDS(ActorBody,
      (float, yaw),            // degrees from the x axis, growing to the left
      (float, pitch),          // degrees above level
      (uint8_t, jump_held),    // on the last tick; in quake mode, only once it has jumped
      (uint8_t, use_held),     // on the last tick
      (uint16_t, slip_ticks))  // for which no ladder holds it, nor the ground in quake mode

  static constexpr auto fields() { return with_part(Motion::own_fields(), own_fields(), 0); }
};

// With `capacity.lag`, an actor has a ring of one more of these than that.
struct PastPose {
  static constexpr RowInfo info{"past_pose", true};
  FPSSIM_FIELDS(PastPose,
      (uint32_t, next_tick),  // it stood so when that tick began; 0: the row is not in use
      (Vec3, position),       // m
      (float, yaw),           // degrees
      (uint32_t, crouched))   // 0 or 1
};

struct Animation {
  using Layers = std::array<float, 6>;
  using Clips = std::array<float, 2>;
  using Directions = std::array<float, 4>;
  static constexpr RowInfo info{"animation", true};
  FPSSIM_FIELDS(Animation,
      (Layers, weights),         // as published: idle, the four directions, shoot
      (Clips, frames),           // as published: move, shoot
      (Directions, directions),  // smoothed m/s: forward, backward, right, left
      (float, walk),             // from 0 to 1
      (float, shoot),            // from 0 to 1
      (float, move_frame),       // frames, to be published on the next tick
      (float, shoot_frame))      // likewise
};

struct Prop {
  static constexpr RowInfo info{"prop"};
  FPSSIM_FIELDS(Prop,
      (uint32_t, exists),       // 0 once it is destroyed
      (float, health),          // 0 if it cannot be
      (Vec3, position),         // m, of the middle of its underside
      (Vec3, velocity),         // m/s, relative to what it lies on
      (Vec3, ground_normal),    // zero in the air
      (uint32_t, ground),       // the id of the prop or platform that it lies on, or 0
      (uint32_t, still_ticks))  // for which it has not moved
};

enum class PlatformOrder : uint32_t { none, open, close, one_round, driven };

struct Platform {
  static constexpr RowInfo info{"platform"};
  FPSSIM_FIELDS(Platform,
      (Vec3, offset),         // m from its start
      (Vec3, velocity),       // m/s
      (uint32_t, waypoint),   // that it is at, or moving to
      (uint32_t, leaves_at),  // at the earliest
      (float, angle),         // degrees from its start, if it has a hinge
      (PlatformOrder, order),  // from `open`, `close`, `use` or `move_platform`
      (Vec3, target),         // m from its start, if it is driven
      (uint32_t, arrives_at),  // likewise
      (uint16_t, moving),     // 0 or 1
      (uint16_t, backward))   // toward its start
};

}  // namespace fpssim
// clang-format on
