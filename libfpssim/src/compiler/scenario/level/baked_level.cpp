
#include "compiler/scenario/level/baked_level.hpp"

#include <xxhash.h>
#include <set>

#include <nlohmann/json.hpp>

#include "compiler/geometry/baked_mesh.hpp"
#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

double origin_for(double low, double high) { return std::floor((low + high) / 1024 + 0.5) * 512; }

std::optional<Triangle> local_triangle(const WorldTriangle& triangle, WorldPoint origin) {
  const auto& [a, b, c] = triangle.corners;
  return make_triangle(to_local(a, origin), to_local(b, origin), to_local(c, origin),
                       triangle.layers);
}

void append_local(std::vector<Triangle>& triangles, const LevelParts& parts, WorldPoint origin,
                  bool clips) {
  for (const WorldTriangle& triangle : parts.triangles) {
    if (triangle.clip != clips) continue;
    const auto made = local_triangle(triangle, origin);
    if (made) triangles.push_back(*made);
  }
}

std::string lists_of(const LevelParts& parts) {
  Json lists;
  for (const auto& [list, json] : parts.objects) lists[list].push_back(Json::parse(json));
  if (parts.gravity_scale != 1) lists["gravity_scale"] = parts.gravity_scale;
  return lists.is_null() ? "" : lists.dump();
}

float slop_in(const TriangleMesh& mesh) {
  const Vec3 far = max(-mesh.bounds().low, mesh.bounds().high);
  return 5e-5F + 1.2e-7F * clamp(max(max(far.x, far.y), far.z), 0, 2 * max_coordinate);
}

}  // namespace

Level view_of(const BakedLevel& baked, Storage& storage) {
  std::vector<const Navmesh*> navmeshes;
  navmeshes.reserve(baked.navmeshes.size());
  for (const auto& navmesh : baked.navmeshes) navmeshes.push_back(navmesh.get());
  return {baked.geometry.get(), baked.objects, storage.keep(std::move(navmeshes)),
          baked.play_components, baked.theme};
}

std::pair<WorldPoint, WorldPoint> corners_of(const LevelParts& parts) {
  WorldPoint low = parts.triangles.empty() ? WorldPoint{} : parts.triangles[0].corners[0];
  WorldPoint high = low;
  for (const WorldTriangle& triangle : parts.triangles) {
    for (const WorldPoint& p : triangle.corners) {
      low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
      high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
  }
  return {low, high};
}

std::vector<Triangle> local_triangles(const LevelParts& parts, WorldPoint origin) {
  std::vector<Triangle> triangles;
  triangles.reserve(parts.triangles.size());
  for (const bool clips : {false, true}) append_local(triangles, parts, origin, clips);
  return triangles;
}

std::vector<Color> local_colors(const LevelParts& parts, WorldPoint origin) {
  std::vector<Color> colors;
  const auto has_color = [](const WorldTriangle& triangle) { return triangle.color != no_color; };
  if (std::ranges::none_of(parts.triangles, has_color)) return colors;
  for (const WorldTriangle& triangle : parts.triangles) {
    if (!triangle.clip && local_triangle(triangle, origin)) colors.push_back(triangle.color);
  }
  return colors;
}

Hull make_hull(std::vector<Vec3> corners, uint32_t layers, Storage& storage) {
  Hull hull{storage.keep(std::move(corners)), {}, layers};
  for (const Vec3 corner : hull.corners) hull.bounds = merged(hull.bounds, corner);
  return hull;
}

std::span<const Hull> local_hulls(const LevelParts& parts, WorldPoint origin, Storage& storage) {
  std::vector<Hull> hulls;
  for (const WorldHull& source : parts.hulls) {
    std::vector<Vec3> corners;
    corners.reserve(source.corners.size());
    for (const WorldPoint& corner : source.corners) corners.push_back(to_local(corner, origin));
    hulls.push_back(make_hull(std::move(corners), source.layers, storage));
  }
  return storage.keep(std::move(hulls));
}

void set_triangles(BakedGeometry& geometry, std::vector<Triangle> triangles, size_t clip_count) {
  if (clip_count > triangles.size()) throw Error("a level has more clips than triangles");
  geometry.mesh = geometry.opaque = geometry.storage.keep_object(BakedMesh(std::move(triangles)));
  const std::span<const Triangle> all = geometry.mesh.triangles();
  if (clip_count > 0)
    geometry.opaque =
        geometry.storage.keep_object(BakedMesh(to_vector(all.first(all.size() - clip_count))));
  geometry.slop = slop_in(geometry.mesh);
  geometry.mesh_hash = XXH3_64bits(all.data(), all.size_bytes());
}

std::shared_ptr<BakedGeometry> bake_geometry(const LevelParts& parts) {
  const auto [low, high] = corners_of(parts);
  const WorldPoint origin{origin_for(low.x, high.x), origin_for(low.y, high.y),
                          origin_for(low.z, high.z)};
  std::vector<Triangle> triangles;
  triangles.reserve(parts.triangles.size());
  append_local(triangles, parts, origin, false);
  const size_t opaque_count = triangles.size();
  append_local(triangles, parts, origin, true);
  if (triangles.empty()) throw Error("there is no surface in it: give it boxes, meshes or a file");

  BakedGeometry geometry{{origin}, low, high, static_cast<uint32_t>(parts.triangles.size())};
  const size_t clip_count = triangles.size() - opaque_count;
  set_triangles(geometry, std::move(triangles), clip_count);
  geometry.colors = geometry.storage.keep(local_colors(parts, origin));
  geometry.hulls = local_hulls(parts, origin, geometry.storage);
  std::vector<Spawn> spawns;
  spawns.reserve(parts.spawns.size());
  for (const SpawnPoint& point : parts.spawns)
    spawns.push_back({to_local(point.position, origin), point.yaw, point.team});
  std::set<int32_t> teams;
  for (const Spawn& spawn : spawns) teams.insert(std::max(spawn.team, -1));
  geometry.spawn_teams = geometry.storage.keep(std::vector(teams.begin(), teams.end()));
  geometry.spawns = geometry.storage.keep(std::move(spawns));
  geometry.objects = lists_of(parts);
  geometry.left_out = parts.left_out;
  return std::make_shared<BakedGeometry>(std::move(geometry));
}

}  // namespace fpssim
