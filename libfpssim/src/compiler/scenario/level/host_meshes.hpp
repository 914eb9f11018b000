#pragma once
#include <span>

#include "compiler/scenario/scenario.hpp"
#include "fpssim/fpssim.h"

namespace fpssim {

// Writes the host's arrays into `level.meshes`, so that they are checked and kept like any other.
Source with_meshes(const Source& source, std::span<const fps_mesh> meshes);

}  // namespace fpssim
