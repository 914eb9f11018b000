#include "compiler/import/quake/quake_surfaces.hpp"

#include <algorithm>
#include <span>

#include "compiler/support/progress.hpp"

namespace fpssim::quake {
namespace {

// Compiled maps keep their planes as floats, so those that should meet miss by about this.
constexpr double on_plane = 0.005;
constexpr double same_corner = 0.03;

Face whole_plane(const Side& side) {
  const Point slanted = cross(std::abs(side.normal.z) < 0.7 ? up(1) : Point{1, 0, 0}, side.normal);
  const Point u = slanted * (4 * max_extent / length(slanted));
  const Point v = cross(side.normal, u);
  const Point middle = side.normal * side.distance;
  return {middle - u - v, middle + u - v, middle + u + v, middle - u + v};
}

void keep_behind(Face& face, const Side& side) {
  if (std::ranges::none_of(face, [&](Point p) { return side.height_of(p) > on_plane; })) return;
  Face kept;
  for (size_t i = 0; i < face.size(); ++i) {
    const Point a = face[i];
    const Point b = face[(i + 1) % face.size()];
    const double from = side.height_of(a);
    const double to = side.height_of(b);
    if (from <= on_plane) kept.push_back(a);
    if (std::min(from, to) < -on_plane && std::max(from, to) > on_plane)
      kept.push_back(a + (b - a) * (from / (from - to)));
  }
  face = std::move(kept);
}

bool lies_in(const Face& face, const Side& side) {
  return std::ranges::all_of(face, [&](Point p) { return side.height_of(p) >= -on_plane; });
}

Face face_of(std::span<const Side> sides, size_t index) {
  Face face = whole_plane(sides[index]);
  for (size_t i = 0; i < sides.size() && face.size() >= 3; ++i) {
    if (i != index) keep_behind(face, sides[i]);
  }
  const auto is_twin = [&](const Side& earlier) {
    return dot(earlier.normal, sides[index].normal) > 0.999999 && lies_in(face, earlier);
  };
  return face.size() < 3 || std::ranges::any_of(sides.first(index), is_twin) ? Face() : face;
}

// Maps are drawn on a grid, and neighbouring brushes should agree on a corner.
double snapped(double value) {
  const double on_grid = std::floor(value * 8 + 0.5) / 8;
  return std::abs(value - on_grid) < on_plane ? on_grid : value;
}

Point shared_corner(std::vector<Point>& corners, Point point) {
  const auto known = std::ranges::find_if(corners, [&](Point corner) {
    return dot(corner - point, corner - point) < same_corner * same_corner;
  });
  if (known != corners.end()) return *known;
  return corners.emplace_back(Point{snapped(point.x), snapped(point.y), snapped(point.z)});
}

void add_facet(std::vector<Facet>& facets, Point a, Point b, Point c) {
  if (length(cross(b - a, c - a)) > 1e-6) facets.push_back({a, b, c});
}

// A place along one of a patch's two directions.
struct Station {
  size_t first;  // of the three points that bear on it
  std::array<double, 3> weights;
};

// `along` and `across` are the steps in `points` to the next point of a curve and the next curve.
std::vector<Station> stations_of(const Patch& patch, size_t count, size_t along, size_t across) {
  constexpr double max_gap = 2;
  constexpr int max_pieces = 8;
  std::vector<Station> stations{{0, {1, 0, 0}}};
  for (size_t first = 0; first + 2 < count; first += 2) {
    double bulge = 0;
    for (size_t curve = 0; curve < patch.points.size() / count; ++curve) {
      const auto at = [&](size_t i) { return patch.points[curve * across + (first + i) * along]; };
      bulge = std::max(bulge, length(at(0) + at(2) - at(1) * 2) / 4);
    }
    int pieces = 1;
    while (pieces < max_pieces && bulge > max_gap * pieces * pieces) pieces *= 2;
    for (int i = 1; i <= pieces; ++i) {
      const double t = static_cast<double>(i) / pieces;
      stations.push_back({first, {(1 - t) * (1 - t), 2 * t * (1 - t), t * t}});
    }
  }
  return stations;
}

Point point_on(const Patch& patch, const Station& column, const Station& row) {
  Point sum;
  for (size_t j = 0; j < 3; ++j) {
    for (size_t i = 0; i < 3; ++i) {
      sum = sum + patch.points[(row.first + j) * patch.columns + column.first + i] *
                      (column.weights.at(i) * row.weights.at(j));
    }
  }
  return sum;
}

}  // namespace

std::optional<Polyhedron> polyhedron_of(const Brush& brush) {
  Polyhedron polyhedron;
  for (size_t i = 0; i < brush.sides.size(); ++i) {
    Heartbeat::count(brush.sides.size());
    Face face;
    for (const Point point : face_of(brush.sides, i)) {
      if (!is_in_range(point)) return {};
      const Point corner = shared_corner(polyhedron.corners, point);
      if (std::ranges::find(face, corner) == face.end()) face.push_back(corner);
    }
    if (face.size() >= 3) polyhedron.faces.push_back(std::move(face));
  }
  if (polyhedron.faces.size() < 4) return {};
  return polyhedron;
}

std::vector<Facet> facets_of(const Polyhedron& polyhedron) {
  std::vector<Facet> facets;
  for (const Face& face : polyhedron.faces) {
    for (size_t i = 2; i < face.size(); ++i) add_facet(facets, face[0], face[i - 1], face[i]);
  }
  return facets;
}

std::vector<Facet> facets_of(const Patch& patch) {
  const std::vector<Station> columns = stations_of(patch, patch.columns, 1, patch.columns);
  const std::vector<Station> rows = stations_of(patch, patch.rows, patch.columns, 1);
  std::vector<Facet> facets;
  for (size_t j = 1; j < rows.size(); ++j) {
    for (size_t i = 1; i < columns.size(); ++i) {
      const Point start = point_on(patch, columns[i - 1], rows[j - 1]);
      const Point end = point_on(patch, columns[i], rows[j]);
      add_facet(facets, start, point_on(patch, columns[i], rows[j - 1]), end);
      add_facet(facets, start, end, point_on(patch, columns[i - 1], rows[j]));
    }
  }
  return facets;
}

}  // namespace fpssim::quake
