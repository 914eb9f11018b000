
#include "compiler/navbake/bake.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <new>

#include "compiler/navbake/floor_cells.hpp"
#include "compiler/navbake/voxels.hpp"

namespace fpssim {
namespace {

constexpr int max_floor_cells = 1 << 24;
// An obstacle in open floor costs about six polygons.
constexpr int max_holes = max_navmesh_polygons / 6;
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
                    rcPolyMesh& polygons) {
  const auto counted = [&](bool succeeded) {
    Heartbeat::count(cells.spanCount);
    return succeeded;
  };
  const bool has_regions =
      partition == Partition::watershed
          ? counted(rcBuildDistanceField(&context, cells)) &&
                counted(rcBuildRegions(&context, cells, 0, least_island_cells, merged_region_cells))
          : counted(rcBuildRegionsMonotone(&context, cells, 0, least_island_cells,
                                           merged_region_cells));
  rcContourSet outlines;
  return has_regions &&
         counted(rcBuildContours(&context, cells, outline_error, max_edge_cells, outlines)) &&
         rcBuildPolyMesh(&context, outlines, corners_per_polygon, polygons) &&
         polygons.npolys <= static_cast<int>(max_navmesh_polygons);
}

// Each polygon takes the commonest footing of the region that it was cut from.
std::vector<FloorFacing> polygon_footings(const rcCompactHeightfield& cells,
                                          std::span<const FloorFacing> footings,
                                          const rcPolyMesh& polygons) {
  std::vector<std::array<int, 3>> votes(cells.maxRegions + 1);
  for (int i = 0; i < cells.spanCount; ++i) {
    ++votes.at(cells.spans[i].reg)[static_cast<size_t>(footings[i])];
  }
  std::vector<FloorFacing> chosen;
  for (const uint16_t region : std::span(polygons.regs, polygons.npolys)) {
    const std::array<int, 3>& counts = votes.at(region);
    chosen.push_back(static_cast<FloorFacing>(std::ranges::max_element(counts) - counts.begin()));
  }
  return chosen;
}

// Nothing if the level is too intricate for cells this small.
std::optional<PolygonMesh> bake_on(const BakeGrid& grid, const BakeSource& source,
                                   const NavBody& body) {
  rcCompactHeightfield cells;
  std::vector<FloorFacing> footings;
  {
    Context context;
    rcHeightfield voxels;
    source.progress.report("navmesh", 0);
    build_voxels(context, source, body, grid, voxels);
    source.progress.report("navmesh", 0.3);
    if (rcGetHeightFieldSpanCount(&context, voxels) >= max_floor_cells) return std::nullopt;
    footings = build_floor_cells(context, voxels, source, body, grid, cells);
  }
  // Recast takes quadratic time over its regions, and only then finds that they are too many.
  if (holes_less_islands(cells) > max_holes) return std::nullopt;
  std::optional<PolygonMesh> mesh;
  for (const Partition partition : {Partition::watershed, Partition::strips}) {
    Context context;
    rcPolyMesh polygons;
    source.progress.report("navmesh", 0.5);
    if (!build_polygons(context, cells, partition, polygons)) break;
    mesh = {body,
            grid.origin,
            grid.cell_size,
            grid.cell_height,
            {polygons.verts, polygons.verts + 3 * polygons.nverts},
            {polygons.polys, polygons.polys + 2 * corners_per_polygon * polygons.npolys},
            polygon_footings(cells, footings, polygons)};
    remove_faulty_polygons(*mesh);
    if (!context.has_complained()) break;
  }
  return mesh;
}

}  // namespace

PolygonMesh bake_navmesh(const BakeSource& source, const NavBody& body,
                         const BakeSettings& settings, std::vector<std::string>& notes) {
  // On a grid this small, nothing but memory can be lacking.
  constexpr int fewest_cells = 16;
  BakeSettings reduced = settings;
  do {
    std::vector<std::string> compromises;
    if (reduced.max_cells != settings.max_cells) {
      compromises.push_back("the navmesh would pass its limit of " +
                            std::to_string(max_navmesh_polygons) +
                            " polygons, so it has fewer cells");
    }
    const std::optional<BakeGrid> grid = plan_grid(source, body, reduced, compromises);
    if (!grid) return {.body = body, .cell_size = 1, .cell_height = 1};
    if (std::optional<PolygonMesh> mesh = bake_on(*grid, source, body)) {
      notes.insert(notes.end(), compromises.begin(), compromises.end());
      return std::move(*mesh);
    }
    reduced.max_cells = std::max(grid->columns, grid->rows) * 2 / 3;
  } while (reduced.max_cells >= fewest_cells);
  throw std::bad_alloc();
}

}  // namespace fpssim
