#pragma once

#include <optional>

#include "schema/state_rows.hpp"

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
