#include "model/level.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include <xxhash.h>
#include "io/error.hpp"
#include "io/text.hpp"
#include "schema/field.hpp"
#include "schema/limits.hpp"

namespace fpssim {
namespace {

namespace triangle {
using Row = Triangle;
constexpr std::array fields{FPSSIM_FIELD(layers), FPSSIM_FIELD(a), FPSSIM_FIELD(b),
                            FPSSIM_FIELD(c)};
constexpr RowTable table{"triangle", fields, sizeof(Row)};
}  // namespace triangle

namespace spawn {
using Row = Spawn;
constexpr std::array fields{FPSSIM_FIELD(team), FPSSIM_FIELD(position), FPSSIM_FIELD(yaw)};
constexpr RowTable table{"spawn", fields, sizeof(Row)};
}  // namespace spawn

// Hulls are stored as one list of corners.
namespace hull {
struct Row {
  uint32_t hull;
  uint32_t layers;
  Vec3 position;
};
constexpr std::array fields{FPSSIM_FIELD(hull), FPSSIM_FIELD(layers), FPSSIM_FIELD(position)};
constexpr RowTable table{"hull_corner", fields, sizeof(Row)};
}  // namespace hull

namespace size {
struct Row {
  WorldPoint origin;
  WorldPoint min;
  WorldPoint max;
  uint32_t triangle_count;
  uint32_t clip_count;
};
constexpr std::array fields{FPSSIM_FIELD(triangle_count), FPSSIM_FIELD(clip_count),
                            FPSSIM_FIELD(origin), FPSSIM_FIELD(min), FPSSIM_FIELD(max)};
constexpr RowTable table{"level", fields, sizeof(Row)};
}  // namespace size

double origin_for(double low, double high) { return std::floor((low + high) / 1024 + 0.5) * 512; }

void add_corner(Hull& hull, Vec3 corner) {
  hull.corners.push_back(corner);
  hull.bounds = merged(hull.bounds, corner);
}

Vec3 checked(Vec3 point) {
  constexpr float limit = 2.1F * max_coordinate;
  if (!contains(grown(Bounds{{}, {}}, limit), point)) throw Error("a level lies out of bounds");
  return point;
}

std::string navmesh_name(size_t index) { return "navmesh." + std::to_string(index); }

void put_lines(Record& record, const std::string& name, const std::vector<std::string>& lines) {
  for (size_t i = 0; i < lines.size(); ++i) record.put_bytes(name + std::to_string(i), lines[i]);
}

std::vector<std::string> get_lines(const Record& record, const std::string& name) {
  std::vector<std::string> lines;
  while (record.has(name + std::to_string(lines.size())))
    lines.push_back(printable(record.bytes(name + std::to_string(lines.size()))));
  return lines;
}

void append_local(std::vector<Triangle>& triangles, const LevelParts& parts, WorldPoint origin,
                  bool clips) {
  for (const auto& [corners, layers, clip] : parts.triangles) {
    if (clip != clips) continue;
    const auto made = make_triangle(to_local(corners[0], origin), to_local(corners[1], origin),
                                    to_local(corners[2], origin), layers);
    if (made) triangles.push_back(*made);
  }
}

void set_clips_apart(Geometry& geometry, size_t clip_count) {
  if (clip_count == 0) return;
  const std::span<const Triangle> all = geometry.mesh.triangles();
  if (clip_count > all.size()) throw Error("a level has more clips than triangles");
  const std::span<const Triangle> opaque = all.first(all.size() - clip_count);
  geometry.without_clips.emplace(std::vector(opaque.begin(), opaque.end()));
}

std::string lists_of(const std::vector<LevelObject>& objects) {
  Json lists;
  for (const auto& [list, json] : objects) lists[list].push_back(Json::parse(json));
  return objects.empty() ? "" : lists.dump();
}

// Too large a navmesh only costs short cuts, while too small a one leads a body where it sticks.
float misfit(const NavBody& baked, const NavBody& body) {
  const auto cost = [](float spare) { return spare < 0 ? -100 * spare : spare; };
  return cost(baked.radius - body.radius) + cost(baked.height - body.height) +
         cost(body.max_step_height - baked.max_step_height) +
         cost((body.max_slope_angle - baked.max_slope_angle) / 90) +
         (baked.collision_mask == body.collision_mask ? 0 : 10.0F);
}

}  // namespace

float slop_in(const TriangleMesh& mesh) {
  const Vec3 far = max(-mesh.bounds().low, mesh.bounds().high);
  return 5e-5F + 1.2e-7F * clamp(max(max(far.x, far.y), far.z), 0, 2 * max_coordinate);
}

uint64_t hash_of(const TriangleMesh& mesh) {
  return XXH3_64bits(mesh.triangles().data(), mesh.triangles().size_bytes());
}

const Navmesh* Level::navmesh_for(const NavBody& body) const {
  const auto best = std::min_element(navmeshes.begin(), navmeshes.end(), [&](auto& a, auto& b) {
    return misfit(a->mesh().body, body) < misfit(b->mesh().body, body);
  });
  return best == navmeshes.end() ? nullptr : best->get();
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

std::vector<Hull> local_hulls(const LevelParts& parts, WorldPoint origin) {
  std::vector<Hull> hulls;
  for (const WorldHull& source : parts.hulls) {
    Hull& hull = hulls.emplace_back(Hull{{}, {}, source.layers});
    for (const WorldPoint& corner : source.corners) add_corner(hull, to_local(corner, origin));
  }
  return hulls;
}

bool is_in_a_hull(std::span<const Hull> hulls, const Convex& shape, uint32_t mask) {
  const Bounds box = bounds_of(shape);
  return std::any_of(hulls.begin(), hulls.end(), [&](const Hull& hull) {
    return (hull.layers & mask) != 0 && overlaps(hull.bounds, box) &&
           overlaps(Convex{hull.corners, {}}, shape);
  });
}

std::shared_ptr<const Geometry> bake_geometry(const LevelParts& parts) {
  const auto [low, high] = corners_of(parts);
  const WorldPoint origin{origin_for(low.x, high.x), origin_for(low.y, high.y),
                          origin_for(low.z, high.z)};
  std::vector<Triangle> triangles;
  triangles.reserve(parts.triangles.size());
  append_local(triangles, parts, origin, false);
  const size_t opaque_count = triangles.size();
  append_local(triangles, parts, origin, true);
  if (triangles.empty()) throw Error("there is no surface in it: give it boxes, meshes or a file");

  Geometry geometry{origin,
                    low,
                    high,
                    static_cast<uint32_t>(parts.triangles.size()),
                    TriangleMesh(std::move(triangles)),
                    local_hulls(parts, origin)};
  for (const SpawnPoint& point : parts.spawns) {
    geometry.spawns.push_back({to_local(point.position, origin), point.yaw, point.team});
  }
  set_clips_apart(geometry, geometry.mesh.triangles().size() - opaque_count);
  geometry.objects = lists_of(parts.objects);
  geometry.left_out = parts.left_out;
  return std::make_shared<const Geometry>(std::move(geometry));
}

Record shape_record(const Level& level) {
  const Geometry& geometry = *level.geometry;
  Record record;
  const std::span<const Triangle> triangles = geometry.mesh.triangles();
  const size_t clip_count = triangles.size() - geometry.opaque_mesh().triangles().size();
  const size::Row extent{geometry.origin, geometry.low, geometry.high, geometry.given_triangles,
                         static_cast<uint32_t>(clip_count)};
  put_rows(record, size::table, &extent, 1);
  put_rows(record, triangle::table, triangles.data(), triangles.size());
  put_rows(record, spawn::table, geometry.spawns);
  std::vector<hull::Row> corners;
  for (uint32_t i = 0; i < geometry.hulls.size(); ++i) {
    for (const Vec3& corner : geometry.hulls[i].corners) {
      corners.push_back({i, geometry.hulls[i].layers, corner});
    }
  }
  put_rows(record, hull::table, corners);
  for (size_t i = 0; i < level.navmeshes.size(); ++i) {
    record.put_bytes(navmesh_name(i), to_record(level.navmeshes[i]->mesh()).encode());
  }
  return record;
}

Record to_record(const Level& level) {
  Record record = shape_record(level);
  if (!level.geometry->objects.empty()) record.put_bytes("objects", level.geometry->objects);
  put_lines(record, "note.", level.notes);
  put_lines(record, "left_out.", level.geometry->left_out);
  return record;
}

Level read_level(const Record& record) {
  const auto extents = get_rows<size::Row>(record, size::table);
  auto triangles = get_rows<Triangle>(record, triangle::table);
  if (extents.size() != 1 || triangles.empty() || triangles.size() > max_triangles) {
    throw Error("a level has no triangles, or too many");
  }
  for (Triangle& t : triangles) {
    const auto made = make_triangle(checked(t.a), checked(t.b), checked(t.c), t.layers);
    if (!made) throw Error("a level holds a triangle of no area");
    t = *made;
  }
  const size::Row& extent = extents[0];
  for (const WorldPoint& p : {extent.origin, extent.min, extent.max}) checked(to_local(p, {}));
  Geometry geometry{extent.origin,
                    extent.min,
                    extent.max,
                    extent.triangle_count,
                    TriangleMesh(std::move(triangles)),
                    {},
                    get_rows<Spawn>(record, spawn::table)};
  for (const Spawn& spawn : geometry.spawns) checked(spawn.position);
  for (const hull::Row& corner : get_rows<hull::Row>(record, hull::table)) {
    if (corner.hull >= geometry.hulls.size()) geometry.hulls.push_back({{}, {}, corner.layers});
    add_corner(geometry.hulls.back(), checked(corner.position));
  }
  set_clips_apart(geometry, extent.clip_count);
  if (record.has("objects")) geometry.objects = record.bytes("objects");
  geometry.left_out = get_lines(record, "left_out.");

  Level level{std::make_shared<const Geometry>(std::move(geometry))};
  for (size_t i = 0; record.has(navmesh_name(i)); ++i) {
    const Record mesh = Record::decode(record.bytes(navmesh_name(i)));
    level.navmeshes.push_back(std::make_shared<const Navmesh>(read_polygon_mesh(mesh)));
  }
  level.notes = get_lines(record, "note.");
  return level;
}

}  // namespace fpssim
