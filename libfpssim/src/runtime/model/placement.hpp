#pragma once

#include <optional>

#include "runtime/schema/rows/match_rows.hpp"

namespace fpssim {

// Where an actor is asked to be.
struct Placement {
  PositionKind kind = PositionKind::given;
  WorldPoint position;
  Vec3 velocity;
  std::optional<float> yaw;
  std::optional<float> pitch;
};

}  // namespace fpssim
