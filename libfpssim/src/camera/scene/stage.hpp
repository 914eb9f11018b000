// What all the parts of one picture share.
#pragma once

#include "camera/scene/painter.hpp"
#include "camera/scene/themes.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Who looks.
struct Viewpoint {
  const SimView& sim;
  uint32_t viewer;  // a slot
  const SensorParams& params;

  Color team_color(int32_t team) const {
    constexpr std::array colors{rgb(0xf83828), rgb(0x3878ff), rgb(0x30c848), rgb(0xf8d020),
                                rgb(0xb048f0), rgb(0xff8820), rgb(0x28d0d8), rgb(0xff70b8)};
    if (params.relative_colors) return colors[team == sim.actor(viewer).team ? 1 : 0];
    // A team of one is minus its actor's id.
    return colors[static_cast<uint32_t>(team < 0 ? -(team + 1) : team) % colors.size()];
  }
};

struct Stage : Viewpoint {
  const Theme& theme;
  Painter painter;
};

// The values of the `instance` channel, by id.
constexpr uint32_t actor_instance(uint32_t id) { return 1 + (id - 1) % 127; }
constexpr uint32_t object_instance(uint32_t id) { return 128 + (id - 1) % 128; }

}  // namespace fpssim
