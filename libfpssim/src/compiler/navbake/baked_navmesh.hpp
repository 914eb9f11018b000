#pragma once

#include "compiler/navbake/polygon_mesh.hpp"
#include "compiler/support/storage.hpp"
#include "runtime/navigation/navmesh.hpp"

namespace fpssim {

// A navmesh with the memory that it refers to, and the polygon mesh that it is stored as.
struct BakedNavmesh : Navmesh {
  // The level's triangles must outlive it.
  BakedNavmesh(PolygonMesh source, const TriangleMesh& triangles);

  PolygonMesh mesh;
  Storage storage;
};

}  // namespace fpssim
