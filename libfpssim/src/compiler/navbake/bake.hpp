#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/navbake/bake_source.hpp"
#include "compiler/navbake/polygon_mesh.hpp"

namespace fpssim {

// The mesh may have no polygons. `notes` gains a sentence for each compromise that was made.
PolygonMesh bake_navmesh(const BakeSource& source, const NavBody& body,
                         const BakeSettings& settings, std::vector<std::string>& notes);

}  // namespace fpssim
