#pragma once

#include "compiler/generate/plan.hpp"

namespace fpssim {

// Half a turn about an upright axis, which makes a level of one half.
class HalfTurn {
 public:
  // About the middle of the ground's side toward +X.
  explicit HalfTurn(const Plan& ground);

  // The ground's last column that is not all holes.
  int32_t last_column() const { return last_column_; }
  WorldPoint operator()(WorldPoint point) const {
    return {2 * axis_.x - point.x, 2 * axis_.y - point.y, point.z};
  }
  SpawnPoint operator()(const SpawnPoint& spawn) const;
  // Adds the solids of `half` to `parts`, as they are and turned.
  void add_both_halves(LevelParts& parts, const LevelParts& half) const;

 private:
  int32_t last_column_;
  WorldPoint axis_;
};

}  // namespace fpssim
