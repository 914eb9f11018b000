#include "compiler/generate/grid.hpp"

#include <algorithm>

#include "compiler/generate/furnish.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

Plan blank_plan(const std::vector<std::string>& rows, const GridSettings& settings) {
  const size_t columns = rows.empty() ? 0 : characters_of(rows[0]).size();
  if (columns == 0) throw Error("row 1 is missing or empty");
  check_plan_size(columns, rows.size());
  return {even_lines(settings.origin.x, settings.cell_size, static_cast<int32_t>(columns)),
          even_lines(settings.origin.y, settings.cell_size, static_cast<int32_t>(rows.size())),
          settings.origin.z,
          {}};
}

class Grid {
 public:
  Grid(const std::vector<std::string>& rows, const Legend& legend, const GridSettings& settings)
      : plan_(blank_plan(rows, settings)), symbols_(plan_.cell_count()) {
    for (int32_t y = plan_.all().high.y; y >= 0; --y) {
      read_row(rows[plan_.all().high.y - y], y, legend);
    }
    level_marks();
    raise_walls(settings.wall_height);
    lay_slopes();
  }

  void add_to(LevelParts& parts, bool ceiling) const {
    add_plan(parts, plan_);
    if (ceiling) add_ceiling(parts, plan_, top_);
    for (int32_t y = plan_.all().high.y; y >= 0; --y) {
      for (int32_t x = 0; plan_.has({x, y}); ++x) add_marks(parts, {x, y});
    }
    const auto has_zone = [&](Cell cell) { return !symbol(cell).zone.empty(); };
    const auto are_alike = [&](Cell a, Cell b) {
      return &symbol(a) == &symbol(b) && plan_[a].height == plan_[b].height;
    };
    for (const CellBox& box : merge_cells(plan_, has_zone, are_alike)) {
      const double floor = plan_[box.low].height;
      add_zone(parts, symbol(box.low).zone, plan_.space(box, floor, floor + zone_height));
    }
  }

 private:
  const GridSymbol& symbol(Cell cell) const { return *symbols_[plan_.index(cell)]; }

  [[noreturn]] void fail(Cell cell, const std::string& problem) const {
    throw Error("row " + std::to_string(plan_.all().high.y - cell.y + 1) + ", column " +
                std::to_string(cell.x + 1) + ": " + problem);
  }

  void read_row(std::string_view text, int32_t y, const Legend& legend) {
    const std::vector<std::string_view> characters = characters_of(text);
    const size_t columns = static_cast<size_t>(plan_.all().high.x) + 1;
    if (characters.size() != columns) {
      fail({static_cast<int32_t>(std::min(columns, characters.size())), y},
           "this row has " + std::to_string(characters.size()) + " characters, but the first has " +
               std::to_string(columns));
    }
    for (Cell cell{0, y}; plan_.has(cell); ++cell.x) {
      const auto found = legend.find(characters[cell.x]);
      if (found == legend.end()) {
        std::string known;
        for (const auto& entry : legend) known += entry.first;
        fail(cell, "unknown symbol " + in_quotes(characters[cell.x]) + "; expected one of " +
                       in_quotes(known) + R"(, or add it to "legend")");
      }
      symbols_[plan_.index(cell)] = &found->second;
      plan_[cell] = {found->second.kind, found->second.height.value_or(0)};
    }
  }

  // The commonest height among the settled floors beside a cell; the lowest of equals.
  std::optional<double> height_beside(Cell cell, const std::vector<bool>& settled) const {
    std::map<double, int> votes;
    for (const Cell way : ways) {
      const Cell next = cell + way;
      if (plan_.is_floor(next) && settled[plan_.index(next)]) ++votes[plan_[next].height];
    }
    const auto best = std::max_element(votes.begin(), votes.end(),
                                       [](auto& a, auto& b) { return a.second < b.second; });
    return best == votes.end() ? std::nullopt : std::optional(best->first);
  }

  // Heights spread in waves, so that a mark among marks gets one too.
  void level_marks() {
    std::vector<bool> settled(plan_.cell_count());
    std::vector<Cell> wave = cells_of(plan_.all());
    for (const Cell cell : wave) settled[plan_.index(cell)] = symbol(cell).height.has_value();
    while (!wave.empty()) {
      std::vector<Cell> levelled;
      for (const Cell cell : wave) {
        if (!plan_.is_floor(cell) || settled[plan_.index(cell)]) continue;
        if (const auto height = height_beside(cell, settled)) {
          plan_[cell].height = *height;
          levelled.push_back(cell);
        }
      }
      wave.clear();
      for (const Cell cell : levelled) {
        if (settled[plan_.index(cell)]) continue;
        settled[plan_.index(cell)] = true;
        for (const Cell way : ways) wave.push_back(cell + way);
      }
    }
  }

  void raise_walls(double wall_height) {
    const std::vector<Cell> cells = cells_of(plan_.all());
    for (const Cell cell : cells) {
      if (plan_.is_floor(cell)) top_ = std::max(top_, plan_[cell].height + wall_height);
    }
    top_ = std::max(top_, wall_height);
    for (const Cell cell : cells) {
      if (plan_[cell].kind == TileKind::wall)
        plan_[cell].height = symbol(cell).height.value_or(top_);
    }
  }

  Cell end_of_run(Cell cell, Cell way) const {
    while (plan_.has(cell + way) && &symbol(cell + way) == &symbol(cell)) cell = cell + way;
    return cell;
  }

  // The run of one symbol through a cell, if it rises that way from one floor to another.
  std::optional<Slope> slope_through(Cell cell, size_t way) const {
    const Cell first = end_of_run(cell, ways.at(way ^ 1U));
    const Cell last = end_of_run(cell, ways.at(way));
    const Cell foot = first - ways.at(way);
    const Cell head = last + ways.at(way);
    if (!plan_.is_floor(foot) || !plan_.is_floor(head)) return std::nullopt;
    if (plan_[foot].height >= plan_[head].height) return std::nullopt;
    return Slope{box_around(first, last), static_cast<Rise>(way), plan_[head].height};
  }

  Slope only_slope_through(Cell cell) const {
    std::vector<Slope> found;
    for (size_t way = 0; way < ways.size(); ++way) {
      if (symbol(cell).rise.value_or(static_cast<Rise>(way)) != static_cast<Rise>(way)) continue;
      if (const auto slope = slope_through(cell, way)) found.push_back(*slope);
    }
    if (found.empty())
      fail(cell, "a slope needs a lower floor at one end and a higher at the other");
    if (found.size() > 1) {
      fail(cell, R"(this slope could rise two ways; give its symbol a "direction" in "legend")");
    }
    return found[0];
  }

  void lay_slopes() {
    std::vector<bool> laid(plan_.cell_count());
    for (const Cell cell : cells_of(plan_.all())) {
      const TileKind kind = plan_[cell].kind;
      if ((kind != TileKind::ramp && kind != TileKind::stairs) || laid[plan_.index(cell)]) continue;
      const Slope slope = plan_.slopes.emplace_back(only_slope_through(cell));
      const Cell down = ways.at(static_cast<size_t>(slope.rise) ^ 1U);
      plan_.fill(slope.cells, {kind, plan_[end_of_run(cell, down) + down].height});
      for (const Cell part : cells_of(slope.cells)) {
        if (laid[plan_.index(part)]) fail(part, "two slopes cross here");
        laid[plan_.index(part)] = true;
      }
    }
  }

  void add_marks(LevelParts& parts, Cell cell) const {
    const GridSymbol& mark = symbol(cell);
    if (mark.spawn) {
      const float yaw = mark.yaw ? *mark.yaw : open_yaw(plan_, cell);
      parts.spawns.push_back({plan_.middle(cell), yaw, mark.team});
    }
    if (!mark.pickup.empty()) add_pickup(parts, mark.pickup, plan_.middle(cell));
    if (mark.flag >= 0) add_flag(parts, mark.flag, plan_.middle(cell));
  }

  Plan plan_;
  std::vector<const GridSymbol*> symbols_;
  double top_ = 0;
};

}  // namespace

Legend standard_legend(double height_step) {
  Legend legend{{"#", {.kind = TileKind::wall}},
                {".", {.height = 0}},
                {" ", {.height = 0}},
                {"~", {.kind = TileKind::hole}},
                {"/", {.kind = TileKind::ramp}},
                {"=", {.kind = TileKind::stairs}},
                {"S", {.spawn = true}},
                {"A", {.spawn = true, .team = 0}},
                {"B", {.spawn = true, .team = 1}},
                {"R", {.flag = 0}},
                {"F", {.flag = 1}},
                {"G", {.zone = std::string(goal_zone)}},
                {"H", {.pickup = std::string(health_pickup)}},
                {"M", {.pickup = std::string(ammo_pickup)}}};
  for (int digit = 0; digit <= 9; ++digit)
    legend[std::to_string(digit)].height = digit * height_step;
  return legend;
}

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  const auto continues = [](char byte) { return (static_cast<uint8_t>(byte) & 0xc0U) == 0x80U; };
  while (!text.empty()) {
    size_t length = 1;
    while (length < text.size() && continues(text[length])) ++length;
    characters.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return characters;
}

void add_grid(LevelParts& parts, const std::vector<std::string>& rows, const Legend& legend,
              const GridSettings& settings) {
  Grid(rows, legend, settings).add_to(parts, settings.ceiling);
}

}  // namespace fpssim
