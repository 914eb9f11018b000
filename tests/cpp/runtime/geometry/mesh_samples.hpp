// Meshes and rays for the tests of TriangleMesh.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "compiler/geometry/baked_mesh.hpp"
#include "compiler/geometry/simd.hpp"
#include "compiler/import/importers.hpp"
#include "runtime/math/random.hpp"

namespace fpssim::testing {

inline std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  while (const char* name = simd_target(names.size())) names.emplace_back(name);
  return names;
}

inline std::vector<BakedMesh> mesh_for_each_target(const std::vector<Triangle>& triangles) {
  std::vector<BakedMesh> meshes;
  for (const std::string& target : simd_targets()) meshes.emplace_back(triangles, target);
  return meshes;
}

inline Vec3 point_in(Random& random, const Bounds& box) {
  return {random.between(box.low.x, box.high.x), random.between(box.low.y, box.high.y),
          random.between(box.low.z, box.high.z)};
}

inline Vec3 point_within(Random& random, float reach) {
  return point_in(random, {splat(-reach), splat(reach)});
}

inline Vec3 any_direction(Random& random) { return normalized(point_within(random, 1), unit_z); }

inline Vec3 rounded(Vec3 a) { return {std::round(a.x), std::round(a.y), std::round(a.z)}; }

inline void add_triangle(std::vector<Triangle>& triangles, Vec3 a, Vec3 b, Vec3 c,
                         uint32_t layers = 1) {
  if (const auto triangle = make_triangle(a, b, c, layers)) triangles.push_back(*triangle);
}

// In three layers, from centimetres to metres across. Half have whole coordinates, which makes
// for shared edges, shared planes and ties.
inline std::vector<Triangle> triangle_soup(uint32_t count, Vec3 middle = {}) {
  Random random(count);
  std::vector<Triangle> triangles;
  while (triangles.size() < count) {
    const Vec3 place = middle + point_within(random, 8);
    const float reach = 0.02F + 3 * square(random.unit());
    const bool whole = random.below(2) == 0;
    const auto corner = [&] {
      const Vec3 point = place + point_within(random, reach);
      return whole ? rounded(point) : point;
    };
    const std::array corners{corner(), corner(), corner()};
    add_triangle(triangles, corners[0], corners[1], corners[2], 1 + random.below(7));
  }
  return triangles;
}

inline constexpr std::array obj_levels{"obj/dungeon.obj", "obj/nav_test.obj",
                                       "obj/sauerbraten_fdm6.obj", "obj/undulating.obj"};

inline std::vector<Triangle> triangles_of_file(const std::string& path) {
  LevelParts parts;
  add_level_file(parts, {path});
  std::vector<Triangle> triangles;
  for (const WorldTriangle& triangle : parts.triangles) {
    const auto& [a, b, c] = triangle.corners;
    add_triangle(triangles, to_local(a, {}), to_local(b, {}), to_local(c, {}));
  }
  return triangles;
}

}  // namespace fpssim::testing
