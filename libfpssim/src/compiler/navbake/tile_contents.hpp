// What the triangles within one rectangle of a level amount to.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compiler/navbake/bake_grid.hpp"
#include "compiler/navbake/hull_planes.hpp"

namespace fpssim {

// The part of a triangle that lies within a rectangle, seen from above.
struct Clipped {
  Clipped(const Triangle& triangle, const Bounds& window);

  std::span<const Vec3> corners() const { return std::span(points).first(count); }
  Bounds bounds() const;

  // Each side of the rectangle adds one, or with rounding a few.
  std::array<Vec3, 12> points;
  size_t count = 0;
};

class TileContents {
 public:
  // `triangles` are the indices of those that cross the window, whose heights are ignored.
  TileContents(const BakeSource& source, const NavBody& body, const BakeGrid& grid,
               const Bounds& window, std::span<const uint32_t> triangles);

  // Whether every slice across this axis is the same.
  bool is_uniform(int axis);
  bool has_only_floors() const;
  // The plane of one unbroken floor that covers the window with nothing over it, if that is all
  // there is. Its normal points as its faces do. `hulls` are the indices of those near the window.
  std::optional<Plane> open_ground(std::span<const uint32_t> hulls);

 private:
  struct Edge {
    Vec3 from;
    Vec3 to;
  };

  std::span<const Edge> creases();
  bool is_near(const NavZone& zone) const;
  std::optional<Plane> fit_floor(float facing) const;

  const BakeSource& source_;
  const NavBody& body_;
  const BakeGrid& grid_;
  Bounds window_;
  std::span<const uint32_t> triangles_;
  float least_normal_;
  std::optional<std::vector<Edge>> creases_;  // found only if they are needed
};

}  // namespace fpssim
