#include "level/gltf.hpp"

#include "io/error.hpp"

namespace fpssim {

void add_gltf(LevelParts&, const LevelFile&, const MeshFrame&) {
  throw Error("this kind of level file is not read");
}

}  // namespace fpssim
