#pragma once

#include <string>

#include "compiler/geometry/baked_mesh.hpp"
#include "compiler/import/level_file.hpp"
#include "runtime/math/random.hpp"

namespace fpssim::bench {

inline constexpr float body_radius = 0.4F;
inline constexpr float body_height = 1.8F;

struct Level {
  LevelFile file;
  std::string name;
  BakedMesh mesh;  // in world metres
};

Level load_level(const LevelFile& file);

// A point on gentle ground with room for a body. Throws if the level seems to have none.
Vec3 standing_place(const Level& level, Random& random);

}  // namespace fpssim::bench
