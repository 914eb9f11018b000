#include "compiler/scenario/level/level_looks.hpp"

#include "compiler/import/importers.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

// A file's triangles are a level's first. Returns how many of the opaque ones they are.
size_t count_of_file(const LevelParts& parts, const Geometry& geometry) {
  const std::span<const Triangle> compiled = geometry.opaque.triangles();
  size_t count = 0;
  for (const WorldTriangle& given : parts.triangles) {
    const auto corner = [&](size_t i) { return to_local(given.corners.at(i), geometry.origin); };
    if (given.clip || !make_triangle(corner(0), corner(1), corner(2))) continue;
    if (count == compiled.size() || compiled[count].a != corner(0) ||
        compiled[count].b != corner(1) || compiled[count].c != corner(2))
      throw Error("it has changed since the scenario was compiled");
    ++count;
  }
  return count;
}

BakedSkin read_looks_of(LevelFile file, const Geometry& geometry) {
  DrawnParts drawn;
  LevelParts parts;
  file.drawn = &drawn;
  add_level_file(parts, file);
  return with_error_context(printable(file.path), Fault::scenario, [&] {
    const std::span<const Triangle> triangles = geometry.opaque.triangles();
    // A Quake .map draws nothing of its own.
    const size_t first = drawn.triangles.empty() ? 0 : count_of_file(parts, geometry);
    for (size_t i = first; i < triangles.size(); ++i) {
      const auto place = [&](Vec3 corner) { return to_world(corner, geometry.origin); };
      const Color color = i < geometry.colors.size() ? geometry.colors[i] : no_color;
      drawn.add({{place(triangles[i].a), place(triangles[i].b), place(triangles[i].c)},
                 triangles[i].layers,
                 {.colors = {color, color, color}}});
    }
    return bake_skin(drawn, geometry.origin);
  });
}

}  // namespace

const BakedSkin& LevelLooks::load(const Geometry& geometry) {
  const std::lock_guard lock(mutex_);
  if (!baked_) baked_ = read_looks_of(file_, geometry);
  return *baked_;
}

const BakedSkin* LevelLooks::loaded() {
  const std::lock_guard lock(mutex_);
  return baked_ ? &*baked_ : nullptr;
}

}  // namespace fpssim
