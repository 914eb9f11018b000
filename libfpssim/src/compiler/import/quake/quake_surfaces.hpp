// Brushes and patches as polygons.
#pragma once

#include <array>

#include "compiler/import/quake/quake_source.hpp"

namespace fpssim::quake {

// Convex, and anticlockwise from outside.
using Face = std::vector<Point>;
using Facet = std::array<Point, 3>;

struct Polyhedron {
  std::vector<Point> corners;
  std::vector<Face> faces;
};

// Nothing if the sides enclose no space, or leave it open.
std::optional<Polyhedron> polyhedron_of(const Brush& brush);

std::vector<Facet> facets_of(const Polyhedron& polyhedron);
std::vector<Facet> facets_of(const Patch& patch);

}  // namespace fpssim::quake
