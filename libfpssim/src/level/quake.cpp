#include "level/quake.hpp"

#include "io/error.hpp"

namespace fpssim {

void add_bsp(LevelParts&, const LevelFile&, const MeshFrame&) {
  throw Error("this kind of level file is not read");
}
void add_pk3(LevelParts&, const LevelFile&, const MeshFrame&) {
  throw Error("this kind of level file is not read");
}
void add_quake_map(LevelParts&, const LevelFile&, const MeshFrame&) {
  throw Error("this kind of level file is not read");
}

}  // namespace fpssim
