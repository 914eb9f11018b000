#include "compiler/navbake/flat_bake.hpp"

#include <algorithm>
#include <cmath>

#include "compiler/generate/plan.hpp"
#include "compiler/navbake/stitch.hpp"

namespace fpssim {
namespace {

// In the navmesh's cells, by axis.
struct Footprint {
  std::array<double, 2> low;
  std::array<double, 2> high;
};

// Every place along an axis at which a wall begins or ends.
std::vector<double> lines_of(std::span<const Footprint> walls, size_t axis, double end) {
  std::vector<double> lines{0, end};
  for (const Footprint& wall : walls) lines.insert(lines.end(), {wall.low[axis], wall.high[axis]});
  std::erase_if(lines, [&](double line) { return line < 0 || line > end; });
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

void add_rectangle(LooseMesh& mesh, const ShapeBox& box) {
  LoosePolygon polygon{.seams = 0b1111};
  for (const auto& [x, y] : {std::pair(box.min.x, box.min.y),
                             {box.min.x, box.max.y},
                             {box.max.x, box.max.y},
                             {box.max.x, box.min.y}}) {
    polygon.corners.push_back(static_cast<uint32_t>(mesh.vertices.size()));
    mesh.vertices.push_back({static_cast<int>(x), static_cast<int>(y), 1});
  }
  mesh.polygons.push_back(std::move(polygon));
}

}  // namespace

PolygonMesh bake_flat_navmesh(const Geometry& geometry, const NavBody& body) {
  const Bounds& level = geometry.mesh.bounds();
  const float floor = level.low.z + static_cast<float>(slab_thickness);
  constexpr float cell_height = 0.01F;
  PolygonMesh mesh{body,
                   {level.low.x, level.low.y, floor - cell_height},
                   max(body.radius / 2, 0.01F),
                   cell_height};
  const auto cells = [&](Vec3 point) { return (point - mesh.origin) / mesh.cell_size; };
  std::vector<Footprint> walls;
  for (const Hull& hull : geometry.hulls) {
    if (hull.bounds.high.z <= floor + cell_height || hull.bounds.low.z >= floor + body.height)
      continue;
    const Vec3 low = cells(hull.bounds.low - splat(body.radius));
    const Vec3 high = cells(hull.bounds.high + splat(body.radius));
    walls.push_back(
        {{std::floor(low.x), std::floor(low.y)}, {std::ceil(high.x), std::ceil(high.y)}});
  }
  const Vec3 end = cells(level.high);
  const std::array lines{lines_of(walls, 0, std::floor(end.x)),
                         lines_of(walls, 1, std::floor(end.y))};
  Plan plan(lines[0], lines[1], 0, {TileKind::floor});
  const auto cell_at = [&](const std::array<double, 2>& place) {
    const auto index = [&](size_t axis) {
      const std::vector<double>& own = lines.at(axis);
      return static_cast<int32_t>(std::lower_bound(own.begin(), own.end() - 1, place.at(axis)) -
                                  own.begin());
    };
    return Cell{index(0), index(1)};
  };
  for (const Footprint& wall : walls)
    plan.fill({cell_at(wall.low), cell_at(wall.high) - Cell{1, 1}}, {TileKind::wall});
  LooseMesh loose;
  const auto is_floor = [&](Cell cell) { return plan.is_floor(cell); };
  for (const CellBox& box : merge_cells(plan, is_floor, [](Cell, Cell) { return true; }))
    add_rectangle(loose, plan.space(box, 0, 0));
  stitch(std::move(loose), 1, mesh);
  remove_faulty_polygons(mesh);
  return mesh;
}

}  // namespace fpssim
