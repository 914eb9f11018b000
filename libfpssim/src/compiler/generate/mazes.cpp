// Mazes, and rooms with corridors: both join the cells of a lattice.
#include <algorithm>
#include <cmath>

#include "compiler/generate/generators.hpp"

namespace fpssim {
namespace {

constexpr Tile passage{TileKind::floor};
constexpr Tile spot{TileKind::floor, 0, true};

// Grows a tree, mostly from its newest cell, which gives long passages with a fair number of forks.
// A link is a box of two neighbours. Those that the tree does without go into `unused`.
std::vector<CellBox> spanning_links(Cell size, Random& random, std::vector<CellBox>& unused) {
  Plan lattice(even_lines(0, 1, size.x), even_lines(0, 1, size.y), 0, {});
  std::vector<CellBox> links;
  std::vector<Cell> growing{
      {draw_between(random, 0, size.x - 1), draw_between(random, 0, size.y - 1)}};
  lattice[growing[0]] = passage;
  while (!growing.empty()) {
    const auto count = static_cast<uint32_t>(growing.size());
    const uint32_t chosen = random.below(8) == 0 ? random.below(count) : count - 1;
    const Cell from = growing[chosen];
    std::vector<Cell> fresh;
    for (const Cell way : ways) {
      if (lattice.has(from + way) && !lattice.is_floor(from + way)) fresh.push_back(from + way);
    }
    if (fresh.empty()) {
      growing.erase(growing.begin() + chosen);
      continue;
    }
    const Cell to = growing.emplace_back(draw_from(random, fresh));
    lattice[to] = passage;
    links.push_back(box_around(from, to));
    for (const Cell way : ways) {
      if (to + way != from && lattice.is_floor(to + way))
        unused.push_back(box_around(to, to + way));
    }
  }
  return links;
}

std::vector<CellBox> lattice_links(const GeneratorSettings& settings, Random& random) {
  std::vector<CellBox> unused;
  std::vector<CellBox> links = spanning_links(settings.size, random, unused);
  const auto loops = std::lround(settings.loops * static_cast<double>(unused.size()));
  for (long i = 0; i < loops; ++i) links.push_back(draw_from(random, unused));
  return links;
}

std::vector<Plan> finish(LevelParts& parts, Plan plan, const GeneratorSettings& settings) {
  add_plan(parts, plan);
  if (settings.ceiling) add_ceiling(parts, plan, settings.wall_height);
  return {std::move(plan)};
}

// Walls lie astride the lines between cells, so tiles are thin and wide by turns.
std::vector<double> maze_lines(double cell_size, int32_t cells) {
  std::vector<double> lines;
  for (const double line : even_lines(0, cell_size, cells)) {
    lines.insert(lines.end(), {line - thin_wall / 2, line + thin_wall / 2});
  }
  return lines;
}

void remove_lone_posts(Plan& plan, Cell size) {
  for (const Cell corner : cells_of({{1, 1}, size - Cell{1, 1}})) {
    const auto is_open = [&](Cell way) { return plan.is_floor(2 * corner + way); };
    if (std::all_of(ways.begin(), ways.end(), is_open)) plan[2 * corner] = passage;
  }
}

// Each room has a square plot. Between plots lie a wall, a lane for corridors and another wall.
constexpr int32_t plot_gap = 3;
constexpr int32_t least_room = 3;

Cell draw_cell(Random& random, const CellBox& box) {
  return {draw_between(random, box.low.x, box.high.x), draw_between(random, box.low.y, box.high.y)};
}

CellBox draw_room(Random& random, Cell corner, int32_t plot, bool may_be_junction) {
  const bool is_junction = may_be_junction && random.below(5) == 0;
  const int32_t least = std::max(least_room, (plot + 1) / 2);
  const CellBox sizes{{least, least}, {plot, plot}};
  const Cell size = is_junction ? Cell{1, 1} : draw_cell(random, sizes);
  const Cell low = draw_cell(random, {corner, corner + Cell{plot, plot} - size});
  return {low, low + size - Cell{1, 1}};
}

// Pillars stand clear of the walls and of each other, so they cut nothing off.
void carve_room(Plan& plan, const CellBox& room, Tile wall, Random& random) {
  plan.fill(room, room.low == room.high ? passage : spot);
  const CellBox inner = widened(room, -1);
  const Cell span = inner.high - inner.low;
  if (span.x < 2 || span.y < 2) return;
  const uint32_t style = random.below(3);
  if (style == 0) {
    for (const Cell corner : cells_of({{}, {1, 1}})) {
      plan[inner.low + Cell{corner.x * span.x, corner.y * span.y}] = wall;
    }
  } else if (style == 1) {
    plan.fill({inner.low + Cell{span.x / 2, span.y / 2}, inner.high - Cell{span.x / 2, span.y / 2}},
              wall);
  }
}

// From the first room's far side to the lane, along it, and on to the second room.
void carve_corridor(Plan& plan, const CellBox& first, const CellBox& second, bool along_x,
                    int32_t lane, Random& random) {
  Cell start = draw_cell(random, first);
  Cell end = draw_cell(random, second);
  (along_x ? start.x : start.y) = (along_x ? first.high.x : first.high.y) + 1;
  (along_x ? end.x : end.y) = (along_x ? second.low.x : second.low.y) - 1;
  const Cell first_bend = along_x ? Cell{lane, start.y} : Cell{start.x, lane};
  const Cell second_bend = along_x ? Cell{lane, end.y} : Cell{end.x, lane};
  plan.fill(box_around(start, first_bend), passage);
  plan.fill(box_around(first_bend, second_bend), passage);
  plan.fill(box_around(second_bend, end), passage);
}

// To the last column, and along it to where the other half's corridor comes in.
void carve_to_middle(Plan& plan, const CellBox& room, Random& random) {
  const Cell corner = plan.all().high;
  const Cell bend{corner.x, draw_cell(random, room).y};
  plan.fill(box_around({room.high.x + 1, bend.y}, bend), passage);
  plan.fill(box_around(bend, {corner.x, corner.y - bend.y}), passage);
}

}  // namespace

std::vector<Plan> add_maze(LevelParts& parts, const GeneratorSettings& settings, Random& random) {
  Plan plan(maze_lines(settings.cell_size, settings.size.x),
            maze_lines(settings.cell_size, settings.size.y), 0,
            {TileKind::wall, settings.wall_height});
  for (const Cell cell : cells_of({{}, settings.size - Cell{1, 1}}))
    plan[2 * cell + Cell{1, 1}] = spot;
  for (const CellBox& link : lattice_links(settings, random)) {
    plan[link.low + link.high + Cell{1, 1}] = passage;
  }
  remove_lone_posts(plan, settings.size);
  if (settings.is_half) {
    const int32_t row = draw_between(random, 0, std::max(settings.size.y / 2 - 1, 0));
    for (const int32_t gate : {row, settings.size.y - 1 - row})
      plan[{2 * settings.size.x, 2 * gate + 1}] = passage;
  }
  return finish(parts, std::move(plan), settings);
}

std::vector<Plan> add_rooms(LevelParts& parts, const GeneratorSettings& settings, Random& random) {
  const int32_t pitch = settings.room_size + plot_gap;
  const Tile wall{TileKind::wall, settings.wall_height};
  Plan plan(even_lines(0, settings.cell_size, settings.size.x * pitch - 1),
            even_lines(0, settings.cell_size, settings.size.y * pitch - 1), 0, wall);
  const std::vector<CellBox> links = lattice_links(settings, random);
  const auto number = [&](Cell plot) {
    return static_cast<size_t>(plot.y) * settings.size.x + plot.x;
  };
  const std::vector<Cell> plots = cells_of({{}, settings.size - Cell{1, 1}});
  std::vector<int32_t> doors(plots.size());
  for (const CellBox& link : links) {
    for (const Cell plot : {link.low, link.high}) ++doors[number(plot)];
  }
  std::vector<CellBox> rooms;
  for (const Cell plot : plots) {
    // Only every other plot may be a bare junction, so that there are always rooms between them.
    const bool may_be_junction = doors[number(plot)] > 1 && (plot.x + plot.y) % 2 == 1;
    rooms.push_back(
        draw_room(random, pitch * plot + Cell{1, 1}, settings.room_size, may_be_junction));
    carve_room(plan, rooms.back(), wall, random);
  }
  for (const CellBox& link : links) {
    const bool along_x = link.low.y == link.high.y;
    carve_corridor(plan, rooms[number(link.low)], rooms[number(link.high)], along_x,
                   pitch * (along_x ? link.high.x : link.high.y) - 1, random);
  }
  for (int32_t row = 0; settings.is_half && row < settings.size.y; ++row)
    carve_to_middle(plan, rooms[number({settings.size.x - 1, row})], random);
  return finish(parts, std::move(plan), settings);
}

}  // namespace fpssim
