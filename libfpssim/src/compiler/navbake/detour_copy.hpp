#pragma once

#include "compiler/navbake/polygon_mesh.hpp"
#include "compiler/support/storage.hpp"
#include "runtime/navigation/detour_mesh.hpp"

namespace fpssim {

// The mesh must have polygons. `storage` keeps what the result refers to.
DetourMesh make_detour_mesh(const PolygonMesh& mesh, Storage& storage);

}  // namespace fpssim
