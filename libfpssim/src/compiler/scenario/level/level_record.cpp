
#include "compiler/scenario/level/level_record.hpp"

#include <algorithm>

#include "compiler/scenario/level/level_looks.hpp"
#include "compiler/support/columns.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/field.hpp"
#include "runtime/schema/limits.hpp"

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

Vec3 checked(Vec3 point) {
  constexpr float limit = 2.1F * max_coordinate;
  if (!contains(grown(Bounds{{}, {}}, limit), point)) throw Error("a level lies out of bounds");
  return point;
}

std::span<const Hull> read_hulls(const Record& record, Storage& storage) {
  std::vector<std::pair<std::vector<Vec3>, uint32_t>> lists;  // corners and layers
  for (const hull::Row& corner : get_rows<hull::Row>(record, hull::table)) {
    if (corner.hull >= lists.size()) lists.push_back({{}, corner.layers});
    lists.back().first.push_back(checked(corner.position));
  }
  std::vector<Hull> hulls;
  hulls.reserve(lists.size());
  for (auto& [corners, layers] : lists)
    hulls.push_back(make_hull(std::move(corners), layers, storage));
  return storage.keep(std::move(hulls));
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

}  // namespace

Record shape_record(const BakedLevel& level) {
  const BakedGeometry& geometry = *level.geometry;
  Record record;
  const std::span<const Triangle> triangles = geometry.mesh.triangles();
  const size_t clip_count = triangles.size() - geometry.opaque.triangles().size();
  const size::Row extent{geometry.origin, geometry.low, geometry.high, geometry.given_triangles,
                         static_cast<uint32_t>(clip_count)};
  put_rows(record, size::table, &extent, 1);
  put_rows(record, triangle::table, triangles.data(), triangles.size());
  put_rows(record, spawn::table, geometry.spawns.data(), geometry.spawns.size());
  std::vector<hull::Row> corners;
  for (uint32_t i = 0; i < geometry.hulls.size(); ++i) {
    for (const Vec3& corner : geometry.hulls[i].corners) {
      corners.push_back({i, geometry.hulls[i].layers, corner});
    }
  }
  put_rows(record, hull::table, corners);
  for (size_t i = 0; i < level.navmeshes.size(); ++i) {
    record.put_bytes(navmesh_name(i), to_record(level.navmeshes[i]->mesh).encode());
  }
  return record;
}

Record to_record(const BakedLevel& level) {
  Record record = shape_record(level);
  if (!level.geometry->objects.empty()) record.put_bytes("objects", level.geometry->objects);
  if (!level.geometry->colors.empty())
    record.put_array("colors", to_vector(level.geometry->colors));
  if (const BakedSkin* looks = level.geometry->looks ? level.geometry->looks->loaded() : nullptr)
    record.put_bytes("looks", to_record(*looks).encode());
  put_lines(record, "note.", level.notes);
  put_lines(record, "left_out.", level.geometry->left_out);
  return record;
}

BakedLevel read_level(const Record& record) {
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
  BakedGeometry geometry{{extent.origin}, extent.min, extent.max, extent.triangle_count};
  set_triangles(geometry, std::move(triangles), extent.clip_count);
  geometry.spawns = geometry.storage.keep(get_rows<Spawn>(record, spawn::table));
  for (const Spawn& spawn : geometry.spawns) checked(spawn.position);
  geometry.hulls = read_hulls(record, geometry.storage);
  geometry.colors = geometry.storage.keep(record.array<Color>("colors"));
  if (record.has("looks"))
    geometry.looks = std::make_shared<LevelLooks>(read_skin(Record::decode(record.bytes("looks"))));
  if (record.has("objects")) geometry.objects = record.bytes("objects");
  geometry.left_out = get_lines(record, "left_out.");

  BakedLevel level{std::make_shared<const BakedGeometry>(std::move(geometry))};
  for (size_t i = 0; record.has(navmesh_name(i)); ++i) {
    const Record mesh = Record::decode(record.bytes(navmesh_name(i)));
    level.navmeshes.push_back(
        std::make_shared<const BakedNavmesh>(read_polygon_mesh(mesh), level.geometry->mesh));
  }
  level.notes = get_lines(record, "note.");
  return level;
}

}  // namespace fpssim
