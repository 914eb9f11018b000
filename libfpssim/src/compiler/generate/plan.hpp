// A storey as a table of tiles, which is what grids and generators draw on.
#pragma once

#include <functional>

#include "compiler/geometry/shapes.hpp"

namespace fpssim {

// Also a step between cells. Columns count along +X and rows along +Y.
struct Cell {
  int32_t x = 0;
  int32_t y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Cell operator*(int32_t count, Cell a) { return {count * a.x, count * a.y}; }
};

// In the order of Rise, so that `way ^ 1` is the opposite of `way`.
inline constexpr std::array<Cell, 4> ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

// Both corners belong to it.
struct CellBox {
  Cell low;
  Cell high;
};

CellBox box_around(Cell a, Cell b);
CellBox widened(const CellBox& box, int32_t cells);
std::vector<Cell> cells_of(const CellBox& box);

enum class TileKind : int32_t { floor, wall, hole, ramp, stairs };

struct Tile {
  TileKind kind = TileKind::wall;
  double height = 0;     // above the plan's base: of a floor, a wall's top or a slope's foot
  bool is_spot = false;  // a generator may put something here
};

struct Slope {
  CellBox cells;
  Rise rise = Rise::plus_x;
  double top = 0;
};

inline constexpr double slab_thickness = 0.25;

class Plan {
 public:
  // Takes the lines between columns and between rows, the outer ones included.
  Plan(std::vector<double> x_lines, std::vector<double> y_lines, double base, Tile fill);

  CellBox all() const { return {{}, size_ - Cell{1, 1}}; }
  size_t cell_count() const { return tiles_.size(); }
  bool has(Cell cell) const;
  size_t index(Cell cell) const { return static_cast<size_t>(cell.y) * size_.x + cell.x; }
  const Tile& operator[](Cell cell) const { return tiles_[index(cell)]; }
  Tile& operator[](Cell cell) { return tiles_[index(cell)]; }
  bool is_floor(Cell cell) const { return has(cell) && (*this)[cell].kind == TileKind::floor; }
  void fill(const CellBox& box, Tile tile);

  // Between two heights above the base.
  ShapeBox space(const CellBox& box, double bottom, double top) const;
  // The middle of a cell's floor.
  WorldPoint middle(Cell cell) const;

  // The tiles under a slope give its kind and its foot.
  std::vector<Slope> slopes;

 private:
  std::vector<double> x_lines_;
  std::vector<double> y_lines_;
  double base_;
  Cell size_;
  std::vector<Tile> tiles_;
};

// Refuses too many cells, before the memory is taken.
void check_plan_size(size_t columns, size_t rows);
std::vector<double> even_lines(double first, double step, int32_t cells);

// Covers the wanted cells with few boxes, each of which holds only cells that are alike.
std::vector<CellBox> merge_cells(const Plan& plan, const std::function<bool(Cell)>& is_wanted,
                                 const std::function<bool(Cell, Cell)>& are_alike);

// A slab under all but the holes, and on it the raised floors, walls and slopes.
void add_plan(LevelParts& parts, const Plan& plan);
void add_ceiling(LevelParts& parts, const Plan& plan, double height);

}  // namespace fpssim
