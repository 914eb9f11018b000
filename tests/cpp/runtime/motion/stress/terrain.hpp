// A level as a plain list of triangles, asked by brute force in double precision.
#pragma once

#include <vector>

#include "runtime/math/random.hpp"
#include "runtime/motion/stress/block.hpp"

namespace fpssim::testing {

struct Body {
  Point feet;
  double radius = 0;
  double height = 0;

  Point bottom() const { return feet + Point{0, 0, radius}; }
  Point top() const { return feet + Point{0, 0, height - radius}; }
  Body moved(Point by) const { return {feet + by, radius, height}; }
};

double gap_between(const Body& body, const Body& other);
double gap_between(const Body& body, const Block& block);

class Terrain {
 public:
  explicit Terrain(const std::vector<Facet>& facets);

  // These block as the level does: other actors and balls, and crates and platforms.
  std::vector<Body> bystanders;
  std::vector<Block> blocks;
  // These do not.
  std::vector<Block> ladders;
  std::vector<Block> pools;

  double lowest() const { return lowest_; }
  double highest() const { return highest_; }
  // The gap round a body, negative inside something; a gap above `enough` is given as that.
  double clearance(const Body& body, double enough);
  // The steepest face of at most `limit` degrees within `reach` of a body; -1 if there is none.
  double steepest_near(const Body& body, double reach, double limit);
  // Whether there is such an edge with nothing above it, as the top of a thin wall is.
  bool has_ridge_near(const Body& body, double reach, double limit);
  // Whether a point can get there by a way of at most this length that crosses no triangle.
  bool connects(Point from, Point to, double length);
  Point any_surface_point(Random& random) const;

 private:
  struct Box {
    Point low;
    Point high;

    static Box round(Point a, Point b, double margin);
    bool meets(const Box& other) const;
    bool holds(const Box& other) const;
  };
  struct Piece {
    Box box;
    Facet facet;
    Point normal;
  };

  const std::vector<Piece>& near(const Box& box);
  bool is_open(Point from, Point to);

  std::vector<Piece> pieces_;
  std::vector<Piece> near_;
  Box near_box_;
  double lowest_ = 1e30;
  double highest_ = -1e30;
};

}  // namespace fpssim::testing
