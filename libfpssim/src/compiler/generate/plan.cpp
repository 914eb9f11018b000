#include "compiler/generate/plan.hpp"

#include <algorithm>
#include <cmath>

#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

constexpr size_t max_plan_cells = 1'000'000;
constexpr double max_riser = 0.2;

void add_slope(LevelParts& parts, const Plan& plan, const Slope& slope) {
  const Tile& tile = plan[slope.cells.low];
  const ShapeBox box = plan.space(slope.cells, tile.height, slope.top);
  if (tile.kind == TileKind::ramp) return add_ramp(parts, box, slope.rise);
  const double steps = std::ceil((slope.top - tile.height) / max_riser - 1e-6);
  add_stairs(parts, box, slope.rise, std::max(1, static_cast<int32_t>(steps)));
}

}  // namespace

CellBox box_around(Cell a, Cell b) {
  return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

CellBox widened(const CellBox& box, int32_t cells) {
  return {box.low - Cell{cells, cells}, box.high + Cell{cells, cells}};
}

std::vector<Cell> cells_of(const CellBox& box) {
  std::vector<Cell> cells;
  for (int32_t y = box.low.y; y <= box.high.y; ++y) {
    for (int32_t x = box.low.x; x <= box.high.x; ++x) cells.push_back({x, y});
  }
  return cells;
}

void check_plan_size(size_t columns, size_t rows) {
  if (columns * rows <= max_plan_cells) return;
  throw Error("a plan of " + std::to_string(columns) + " by " + std::to_string(rows) +
              " cells is past the limit of " + std::to_string(max_plan_cells));
}

Plan::Plan(std::vector<double> x_lines, std::vector<double> y_lines, double base, Tile fill)
    : x_lines_(std::move(x_lines)),
      y_lines_(std::move(y_lines)),
      base_(base),
      size_{static_cast<int32_t>(x_lines_.size()) - 1, static_cast<int32_t>(y_lines_.size()) - 1} {
  check_plan_size(size_.x, size_.y);
  tiles_.assign(static_cast<size_t>(size_.x) * size_.y, fill);
}

bool Plan::has(Cell cell) const {
  return cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y;
}

void Plan::fill(const CellBox& box, Tile tile) {
  for (const Cell cell : cells_of(box)) (*this)[cell] = tile;
}

ShapeBox Plan::space(const CellBox& box, double bottom, double top) const {
  return {{x_lines_[box.low.x], y_lines_[box.low.y], base_ + bottom},
          {x_lines_[box.high.x + 1], y_lines_[box.high.y + 1], base_ + top}};
}

WorldPoint Plan::middle(Cell cell) const {
  const ShapeBox box = space({cell, cell}, 0, (*this)[cell].height);
  return {(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2, box.max.z};
}

std::vector<double> even_lines(double first, double step, int32_t cells) {
  std::vector<double> lines;
  for (int32_t i = 0; i <= cells; ++i) lines.push_back(first + step * i);
  return lines;
}

std::vector<CellBox> merge_cells(const Plan& plan, const std::function<bool(Cell)>& is_wanted,
                                 const std::function<bool(Cell, Cell)>& are_alike) {
  std::vector<CellBox> boxes;
  std::vector<bool> taken(plan.cell_count());
  const auto is_free = [&](Cell cell) {
    return plan.has(cell) && !taken[plan.index(cell)] && is_wanted(cell);
  };
  for (const Cell first : cells_of(plan.all())) {
    if (!is_free(first)) continue;
    const auto fits = [&](const CellBox& strip) {
      const std::vector<Cell> cells = cells_of(strip);
      return std::all_of(cells.begin(), cells.end(),
                         [&](Cell cell) { return is_free(cell) && are_alike(first, cell); });
    };
    Cell last = first;
    while (fits({last + Cell{1, 0}, last + Cell{1, 0}})) ++last.x;
    while (fits({{first.x, last.y + 1}, last + Cell{0, 1}})) ++last.y;
    boxes.push_back({first, last});
    for (const Cell cell : cells_of(boxes.back())) taken[plan.index(cell)] = true;
  }
  return boxes;
}

void add_plan(LevelParts& parts, const Plan& plan) {
  const auto is_solid = [&](Cell cell) { return plan[cell].kind != TileKind::hole; };
  for (const CellBox& box : merge_cells(plan, is_solid, [](Cell, Cell) { return true; })) {
    add_box(parts, plan.space(box, -slab_thickness, 0));
  }
  const auto is_raised = [&](Cell cell) { return is_solid(cell) && plan[cell].height > 0; };
  const auto are_level = [&](Cell a, Cell b) { return plan[a].height == plan[b].height; };
  for (const CellBox& box : merge_cells(plan, is_raised, are_level)) {
    add_box(parts, plan.space(box, 0, plan[box.low].height));
  }
  for (const Slope& slope : plan.slopes) add_slope(parts, plan, slope);
}

void add_ceiling(LevelParts& parts, const Plan& plan, double height) {
  add_box(parts, plan.space(plan.all(), height, height + slab_thickness));
}

}  // namespace fpssim
