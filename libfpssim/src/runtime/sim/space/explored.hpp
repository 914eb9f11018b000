// The grid in which a player's map keeps the places that it has seen.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

class ExploredGrid {
 public:
  struct Cell {
    uint32_t line;
    uint32_t word;
    uint32_t bit;  // as a mask
  };

  explicit ExploredGrid(const SimView& sim) {
    const Bounds& bounds = sim.geometry().mesh.bounds();
    // With a cell to spare on each side.
    cell_size_ = max(max(extent(bounds).x, extent(bounds).y) / (Explored::side - 2), 0.25F);
    corner_ = bounds.low - splat(cell_size_);
  }

  float cell_size() const { return cell_size_; }

  // Nothing outside the grid.
  std::optional<Cell> cell_at(Vec3 point) const {
    constexpr auto side = static_cast<float>(Explored::side);
    const Vec3 place = (point - corner_) * (1 / cell_size_);
    if (!(place.x >= 0 && place.y >= 0 && place.x < side && place.y < side)) return std::nullopt;
    const auto column = static_cast<uint32_t>(place.x);
    return Cell{static_cast<uint32_t>(place.y), column / 32, 1U << column % 32};
  }

 private:
  Vec3 corner_;
  float cell_size_;  // m
};

}  // namespace fpssim
