#include "compiler/generate/half_turn.hpp"

#include <algorithm>

namespace fpssim {

HalfTurn::HalfTurn(const Plan& ground) : last_column_(ground.all().high.x) {
  if (ground[ground.all().high].kind == TileKind::hole) --last_column_;
  const ShapeBox all = ground.space({{}, {last_column_, ground.all().high.y}}, 0, 0);
  axis_ = {all.max.x, (all.min.y + all.max.y) / 2, 0};
}

SpawnPoint HalfTurn::operator()(const SpawnPoint& spawn) const {
  return {(*this)(spawn.position), spawn.yaw > 0 ? spawn.yaw - 180 : spawn.yaw + 180,
          spawn.team < 0 ? spawn.team : 1 - spawn.team};
}

void HalfTurn::add_both_halves(LevelParts& parts, const LevelParts& half) const {
  for (WorldTriangle triangle : half.triangles) {
    add_triangle(parts, triangle);
    std::ranges::transform(triangle.corners, triangle.corners.begin(), *this);
    add_triangle(parts, triangle);
  }
  for (WorldHull hull : half.hulls) {
    parts.hulls.push_back(hull);
    std::ranges::transform(hull.corners, hull.corners.begin(), *this);
    parts.hulls.push_back(hull);
  }
}

}  // namespace fpssim
