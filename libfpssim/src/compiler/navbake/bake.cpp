
#include "compiler/navbake/bake.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <new>

#include "compiler/navbake/floor_cells.hpp"
#include "compiler/navbake/stitch.hpp"
#include "compiler/navbake/tiles.hpp"
#include "compiler/navbake/voxels.hpp"

namespace fpssim {
namespace {

constexpr int least_island_cells = 4;
constexpr int merged_region_cells = 400;
// In cells: enough to smooth the staircase of a slanting wall, and less than erosion takes off.
constexpr float outline_error = 1.3F;
constexpr int max_edge_cells = 80;

// Recast reports overlapping regions and tangled outlines only in its log, and carries on.
class Context final : public rcContext {
 public:
  bool has_complained() const { return has_complained_; }

 private:
  void doLog(rcLogCategory category, const char* message, int /*size*/) override {
    const bool only_grew_a_list = std::strstr(message, "Expanding") != nullptr;
    if (category != RC_LOG_PROGRESS && !only_grew_a_list) has_complained_ = true;
  }

  bool has_complained_ = false;
};

// Watershed regions give rounder polygons and so shorter routes; strips cannot overlap.
enum class Partition { watershed, strips };

bool build_polygons(rcContext& context, rcCompactHeightfield& cells, Partition partition,
                    int border, float error, rcPolyMesh& polygons) {
  const auto counted = [&](bool succeeded) {
    Heartbeat::count(cells.spanCount);
    return succeeded;
  };
  const bool has_regions =
      partition == Partition::watershed
          ? counted(rcBuildDistanceField(&context, cells)) &&
                counted(rcBuildRegions(&context, cells, border, least_island_cells,
                                       merged_region_cells))
          : counted(rcBuildRegionsMonotone(&context, cells, border, least_island_cells,
                                           merged_region_cells));
  rcContourSet outlines;
  return has_regions &&
         counted(rcBuildContours(&context, cells, error, max_edge_cells, outlines)) &&
         (outlines.nconts == 0 ||
          rcBuildPolyMesh(&context, outlines, corners_per_polygon, polygons));
}

// The commonest footing of each region.
std::vector<FloorFacing> region_footings(const rcCompactHeightfield& cells,
                                         std::span<const FloorFacing> footings) {
  std::vector<std::array<int, 3>> votes(cells.maxRegions + 1);
  for (int i = 0; i < cells.spanCount; ++i) {
    const uint16_t region = cells.spans[i].reg;
    if ((region & RC_BORDER_REG) == 0) ++votes.at(region)[static_cast<size_t>(footings[i])];
  }
  std::vector<FloorFacing> chosen;
  chosen.reserve(votes.size());
  for (const std::array<int, 3>& counts : votes)
    chosen.push_back(static_cast<FloorFacing>(std::ranges::max_element(counts) - counts.begin()));
  return chosen;
}

class TileBaker {
 public:
  TileBaker(const BakeSource& source, const NavBody& body, const BakeGrid& grid)
      : source_(source), body_(body), grid_(grid), margins_(body, grid) {}

  void add(const BakeTile& tile) {
    if (tile.ground) return add_ground(tile, *tile.ground);
    const int side = margins_.side;
    const int base = tile.first[2] - margins_.below;
    const BakeGrid samples{grid_.corner(tile.first[0] - side, tile.first[1] - side, base),
                           grid_.cell_size,
                           grid_.cell_height,
                           tile.samples(0) + 2 * side,
                           tile.samples(1) + 2 * side,
                           margins_.below + tile.size[2] + margins_.above};
    rcCompactHeightfield cells;
    FloorCells floors;
    {
      Context context;
      rcHeightfield voxels;
      build_voxels(context, source_, tile.triangles, tile.hulls, body_, samples, voxels);
      floors = build_floor_cells(context, voxels, source_, body_, samples,
                                 {margins_.below, margins_.below + tile.size[2], base}, cells);
    }
    if (floors.is_empty) return;
    const bool is_slice = tile.is_uniform[0] || tile.is_uniform[1];
    for (const Partition partition : {Partition::watershed, Partition::strips}) {
      if (is_slice && partition == Partition::watershed) continue;
      Context context;
      rcPolyMesh polygons;
      // Outlines that follow the cells exactly are the same from above and from below a cut.
      const bool is_built = build_polygons(context, cells, partition, side,
                                           floors.is_cut ? 0 : outline_error, polygons);
      if (is_built && (partition == Partition::strips || !context.has_complained()))
        return add_polygons(tile, polygons, region_footings(cells, floors.footings), floors.is_cut);
    }
    refuse_navmesh("have more detail in one place than Recast can hold");
  }

  LooseMesh mesh;

 private:
  void add_ground(const BakeTile& tile, const Plane& ground) {
    LoosePolygon polygon{.seams = 0b1111,
                         .footing = ground.normal.z > 0 ? FloorFacing::front : FloorFacing::back};
    for (const auto& [right, far] : {std::pair(0, 0), {0, 1}, {1, 1}, {1, 0}}) {
      const int x = tile.first[0] + right * tile.size[0];
      const int y = tile.first[1] + far * tile.size[1];
      const float height =
          dot(ground.point - grid_.corner(x, y, 0), ground.normal) / ground.normal.z;
      polygon.corners.push_back(static_cast<uint32_t>(mesh.vertices.size()));
      mesh.vertices.push_back({x, y, static_cast<int>(height / grid_.cell_height) + 1});
    }
    mesh.polygons.push_back(std::move(polygon));
  }

  void add_polygons(const BakeTile& tile, const rcPolyMesh& polygons,
                    std::span<const FloorFacing> footings, bool is_cut) {
    const auto first_vertex = static_cast<uint32_t>(mesh.vertices.size());
    const auto stretched = [&](int axis, int sample) {
      return tile.first[axis] + sample * tile.size[axis] / tile.samples(axis);
    };
    for (int i = 0; i < polygons.nverts; ++i) {
      const uint16_t* vertex = &polygons.verts[3 * i];
      mesh.vertices.push_back({stretched(0, vertex[0]), stretched(1, vertex[2]),
                               tile.first[2] - margins_.below + vertex[1]});
    }
    constexpr uint16_t portal = 0x8000;  // Recast's mark on an edge at the side of a tile
    for (int i = 0; i < polygons.npolys; ++i) {
      const uint16_t* indices = &polygons.polys[2 * corners_per_polygon * i];
      LoosePolygon polygon{.footing = footings[polygons.regs[i]]};
      for (uint32_t edge = 0; edge < corners_per_polygon && indices[edge] != RC_MESH_NULL_IDX;
           ++edge) {
        polygon.corners.push_back(first_vertex + indices[edge]);
        const uint16_t across = indices[corners_per_polygon + edge];
        if (across == RC_MESH_NULL_IDX ? is_cut : across >= portal) polygon.seams |= 1U << edge;
      }
      mesh.polygons.push_back(std::move(polygon));
    }
  }

  const BakeSource& source_;
  const NavBody& body_;
  const BakeGrid& grid_;
  TileMargins margins_;
};

void require_few_polygons(size_t count) {
  if (count > max_navmesh_polygons) refuse_navmesh("have more than a million polygons");
}

}  // namespace

PolygonMesh bake_navmesh(const BakeSource& source, const NavBody& body,
                         const BakeSettings& settings, std::vector<std::string>& notes) {
  source.progress.report("navmesh", 0);
  const std::optional<BakeGrid> grid = plan_grid(source, body, settings, notes);
  if (!grid) return {.body = body, .cell_size = 1, .cell_height = 1};
  const std::vector<BakeTile> tiles = plan_tiles(source, body, *grid);
  TileBaker baker(source, body, *grid);
  for (size_t i = 0; i < tiles.size(); ++i) {
    source.progress.part(i, tiles.size()).report("navmesh", 0);
    baker.add(tiles[i]);
    require_few_polygons(baker.mesh.polygons.size());
  }
  PolygonMesh mesh{body, grid->origin, grid->cell_size, grid->cell_height};
  // Two sides of a seam keep within a band of each other, and two floors are a body apart.
  const float tolerance = min(1.2F * band_height(body, *grid), 0.9F * body.height);
  stitch(std::move(baker.mesh), tolerance / grid->cell_height, mesh);
  require_few_polygons(polygon_count(mesh));
  remove_faulty_polygons(mesh);
  return mesh;
}

}  // namespace fpssim
