#pragma once

#include "model/model.hpp"

namespace fpssim {

// Writes the host's arrays into `level.meshes`, so that they are checked and kept like any other.
Source with_meshes(const Source& source, std::span<const fps_mesh> meshes);

}  // namespace fpssim
