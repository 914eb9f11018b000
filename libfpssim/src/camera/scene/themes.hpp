// The built-in looks of a level. Each texture is made when a picture first needs it.
#pragma once

#include "camera/raster/kernels.hpp"

namespace fpssim {

struct Theme {
  MeshLooks level;
  MeshLooks platforms;
  Texture lava;
  Texture water;
  Sky sky;
};

// `number` is an index of `theme_names`. Only the random one depends on the game's seed.
Theme theme_for(uint32_t number, uint64_t seed);

}  // namespace fpssim
