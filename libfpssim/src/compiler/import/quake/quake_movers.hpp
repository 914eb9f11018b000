// What doors share with the other parts of a map that move.
#pragma once

#include "compiler/import/quake/quake_import.hpp"

namespace fpssim::quake {

struct Body {
  std::vector<Facet> facets;
  Box box;
};

struct Travel {
  Point start;                   // from where the map shows it
  std::vector<Point> waypoints;  // from the start
  double speed = 0;
  double wait = 0;
};

// A platform has no clips, so a mover's become solid.
Body body_of(Importer& importer, const Entity& entity);

// `platform` has its other keys. With a "hinge", it needs no waypoints.
void add_platform(Importer& importer, const Body& body, const Travel& travel, Json platform);

}  // namespace fpssim::quake
