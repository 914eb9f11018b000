// What goes into a tick and what comes out of it. These are the public structs themselves.
#pragma once

#include "fpssim/fpssim.h"
#include "runtime/schema/field.hpp"

namespace fpssim {

using Input = fps_input;
using Event = fps_event;
using Pose = fps_pose;

extern const RowTable input_table;
extern const RowTable event_table;
extern const RowTable pose_table;

inline void store(double (&out)[3], WorldPoint point) {
  out[0] = point.x;
  out[1] = point.y;
  out[2] = point.z;
}

inline void store(float (&out)[3], Vec3 v) {
  out[0] = v.x;
  out[1] = v.y;
  out[2] = v.z;
}

// By fps_event_kind.
inline constexpr auto event_kind_names = std::to_array<std::string_view>(
    {"",      "shot",      "hit",       "damage",      "death",        "state",   "spawn",
     "jump",  "land",      "pickup",    "enter",       "leave",        "end",     "full",
     "noise", "use",       "arrive",    "signal",      "reward",       "trigger", "trigger_error",
     "round", "flag_take", "flag_drop", "flag_return", "flag_capture", "bounce"});

}  // namespace fpssim
