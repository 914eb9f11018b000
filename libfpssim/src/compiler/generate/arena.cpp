// A walled hall with decks one above another. Flights are placed first and never touch, so they
// cut nothing off; then each deck is drawn round them, and catwalks join its pieces.
#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>

#include "compiler/generate/generators.hpp"
#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

constexpr Tile deck{TileKind::floor, 0, true};
// On top of `wall_height`, so that nobody leaves by a jump from cover.
constexpr double parapet = 1.5;
constexpr double low_cover = 1.125;
constexpr int32_t least_side = 6;
constexpr int32_t cells_per_flight = 64;

struct Flight {
  Cell foot;  // the landings
  Cell head;
  size_t way;

  CellBox run() const { return box_around(foot + ways.at(way), head - ways.at(way)); }
  CellBox whole() const { return box_around(foot, head); }
};

bool meet(const CellBox& a, const CellBox& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

// The outer walls are a ring of thin tiles.
std::vector<double> hall_lines(double cell_size, int32_t cells) {
  std::vector<double> lines = even_lines(0, cell_size, cells);
  lines.push_back(lines.back() + thin_wall);
  lines.insert(lines.begin(), -thin_wall);
  return lines;
}

class Arena {
 public:
  Arena(const GeneratorSettings& settings, Random& random)
      : settings_(settings),
        random_(random),
        hall_{{1, 1}, settings.size},
        storey_height_(settings.wall_height + slab_thickness),
        run_(static_cast<int32_t>(std::ceil(2 * storey_height_ / settings.cell_size))),
        flights_(settings.floors) {
    const int32_t least = std::max(least_side, run_ + 2);
    if (settings.floors > 1 && std::min(settings.size.x, settings.size.y) < least) {
      throw Error("to fit its ramps, this arena needs at least " + std::to_string(least) +
                  " columns and rows");
    }
    for (int32_t floor = 0; floor < settings.floors; ++floor) {
      storeys_.emplace_back(hall_lines(settings.cell_size, settings.size.x),
                            hall_lines(settings.cell_size, settings.size.y), floor * storey_height_,
                            floor == 0 ? Tile{TileKind::wall, top()} : Tile{TileKind::hole});
    }
    storeys_[0].fill(hall_, deck);
    const Cell corner = storeys_[0].all().high;
    if (settings.is_half) storeys_[0].fill({{corner.x, 0}, corner}, {TileKind::hole});
    place_flights();
    for (size_t floor = 1; floor < storeys_.size(); ++floor) draw_decks(floor);
    for (size_t floor = 0; floor < storeys_.size(); ++floor) lay_flights(floor);
    for (size_t floor = 1; floor < storeys_.size(); ++floor) join_decks(floor);
  }

  std::vector<Plan> add_to(LevelParts& parts) {
    for (const Plan& plan : storeys_) add_plan(parts, plan);
    if (settings_.ceiling) add_ceiling(parts, storeys_[0], top());
    for (size_t floor = 0; floor < storeys_.size(); ++floor) scatter_cover(parts, floor);
    return std::move(storeys_);
  }

 private:
  double top() const {
    return (settings_.floors - 1) * storey_height_ + settings_.wall_height + parapet;
  }

  bool is_in_hall(Cell cell) const { return meet(hall_, {cell, cell}); }

  // Whether a box meets a flight that starts or ends on this floor.
  bool meets_flight(size_t floor, const CellBox& box) const {
    const auto meets = [&](const Flight& flight) { return meet(flight.whole(), box); };
    return std::any_of(flights_[floor].begin(), flights_[floor].end(), meets) ||
           (floor > 0 &&
            std::any_of(flights_[floor - 1].begin(), flights_[floor - 1].end(), meets));
  }

  void place_flight(size_t floor, std::vector<Flight>& untried) {
    while (!untried.empty()) {
      const Flight flight = draw_from(random_, untried);
      // The first need only be clear of the others; further ones are of more use well apart.
      const CellBox room = widened(flight.whole(), flights_[floor].empty() ? 1 : 2);
      if (meets_flight(floor, room) || meets_flight(floor + 1, room)) continue;
      return flights_[floor].push_back(flight);
    }
  }

  // In rounds, so that each floor has its first before any takes the room for a second.
  void place_flights() {
    std::vector<Flight> possible;
    for (const Cell foot : cells_of(hall_)) {
      for (size_t way = 0; way < ways.size(); ++way) {
        const Cell head = foot + (run_ + 1) * ways.at(way);
        if (is_in_hall(head)) possible.push_back({foot, head, way});
      }
    }
    std::vector<std::vector<Flight>> untried(storeys_.size() - 1, possible);
    const int32_t rounds = std::max(2, settings_.size.x * settings_.size.y / cells_per_flight);
    for (int32_t round = 0; round < rounds; ++round) {
      for (size_t floor = 0; floor < untried.size(); ++floor) place_flight(floor, untried[floor]);
    }
  }

  // A deck's extent on one axis. It leaves no slit beside a wall.
  std::pair<int32_t, int32_t> draw_span(int32_t through, int32_t length, int32_t side) {
    const int32_t first = through - draw_between(random_, 0, length - 1);
    const int32_t low = std::clamp(first, 1, std::max(1, side - length + 1));
    const int32_t high = low + length - 1;
    return {low <= 2 ? 1 : low, high >= side - 1 ? side : high};
  }

  // A square platform, or a long gallery.
  void draw_deck(Plan& plan, Cell through) {
    const Cell side = settings_.size;
    const uint32_t form = random_.below(3);
    const auto length = [&](uint32_t long_form, int32_t most) {
      if (form == 0) return draw_between(random_, 3, std::clamp(most / 3, 3, 6));
      return form == long_form ? draw_between(random_, 4, std::clamp(most * 3 / 4, 4, 12)) : 2;
    };
    const auto [west, east] = draw_span(through.x, length(1, side.x), side.x);
    const auto [south, north] = draw_span(through.y, length(2, side.y), side.y);
    plan.fill({{west, south}, {east, north}}, deck);
  }

  void draw_decks(size_t floor) {
    Plan& plan = storeys_[floor];
    for (const Flight& flight : flights_[floor - 1])
      draw_deck(plan, flight.head + ways.at(flight.way));
    for (const Flight& flight : flights_[floor]) draw_deck(plan, flight.foot);
    std::vector<Cell> cells = cells_of(hall_);
    const auto is_deck = [&](Cell cell) { return plan.is_floor(cell); };
    const auto wanted = static_cast<ptrdiff_t>(cells.size() * 2 / (4 + floor));
    while (std::count_if(cells.begin(), cells.end(), is_deck) < wanted) {
      draw_deck(plan, cells[random_.below(static_cast<uint32_t>(cells.size()))]);
    }
  }

  // Over a flight, the next floor has a well.
  void lay_flights(size_t floor) {
    for (const Flight& flight : flights_[floor]) {
      storeys_[floor].fill(flight.run(),
                           {random_.below(2) == 0 ? TileKind::ramp : TileKind::stairs});
      storeys_[floor].slopes.push_back(
          {flight.run(), static_cast<Rise>(flight.way), storey_height_});
      storeys_[floor][flight.foot] = deck;
      storeys_[floor + 1].fill(flight.run(), {TileKind::hole});
      storeys_[floor + 1][flight.head] = deck;
    }
  }

  // Finds the ways from one landing that cross the fewest gaps, and builds those that end on a
  // deck.
  void join_decks(size_t floor) {
    Plan& plan = storeys_[floor];
    const Cell start = flights_[floor - 1][0].head;
    std::vector<std::optional<Cell>> came_from(plan.cell_count());
    came_from[plan.index(start)] = start;
    for (std::deque<Cell> queue{start}; !queue.empty();) {
      const Cell from = queue.front();
      queue.pop_front();
      for (const Cell way : ways) {
        const Cell to = from + way;
        if (!is_in_hall(to) || came_from[plan.index(to)]) continue;
        if (!plan.is_floor(to) && meets_flight(floor, {to, to})) continue;
        came_from[plan.index(to)] = from;
        if (!plan.is_floor(to)) {
          queue.push_back(to);
          continue;
        }
        queue.push_front(to);
        for (Cell gap = from; !plan.is_floor(gap);
             gap = came_from[plan.index(gap)].value_or(start)) {
          plan[gap] = deck;
        }
      }
    }
  }

  // Tall cover ends at the next floor or at the top of the walls, so it is no way out.
  ShapeBox draw_cover(size_t floor, Cell cell) {
    const Plan& plan = storeys_[floor];
    const bool is_last = floor + 1 == storeys_.size();
    const double tall = is_last ? settings_.wall_height + parapet : settings_.wall_height;
    const double half = settings_.cell_size / 2;
    const double thin = thin_wall / 2;
    const std::array<WorldPoint, 6> forms{{{0.75, 0.75, low_cover},
                                           {half, thin, low_cover},
                                           {thin, half, low_cover},
                                           {0.5, 0.5, tall},
                                           {half, thin, tall},
                                           {thin, half, tall}}};
    const WorldPoint form = forms.at(random_.below(forms.size()));
    const WorldPoint at = plan.middle(cell);
    return {{at.x - form.x, at.y - form.y, at.z}, {at.x + form.x, at.y + form.y, at.z + form.z}};
  }

  // Cover has open floor all round it, so there is always a way past.
  void scatter_cover(LevelParts& parts, size_t floor) {
    Plan& plan = storeys_[floor];
    std::vector<Cell> places;
    for (std::vector<Cell> cells = cells_of(hall_); !cells.empty();) {
      const Cell cell = draw_from(random_, cells);
      const std::vector<Cell> around = cells_of(widened({cell, cell}, 1));
      if (meets_flight(floor, {cell, cell}) ||
          !std::all_of(around.begin(), around.end(),
                       [&](Cell next) { return plan.is_floor(next); })) {
        continue;
      }
      places.push_back(cell);
      plan[cell] = {TileKind::wall};
    }
    const auto count =
        static_cast<size_t>(std::lround(settings_.cover * static_cast<double>(places.size())));
    for (size_t i = 0; i < count; ++i) add_box(parts, draw_cover(floor, places[i]));
    for (size_t i = count; i < places.size(); ++i) plan[places[i]] = deck;
  }

  const GeneratorSettings& settings_;
  Random& random_;
  CellBox hall_;
  double storey_height_;
  int32_t run_;                               // cells, for a slope of at most one in two
  std::vector<std::vector<Flight>> flights_;  // by the floor on which they start
  std::vector<Plan> storeys_;
};

}  // namespace

std::vector<Plan> add_arena(LevelParts& parts, const GeneratorSettings& settings, Random& random) {
  return Arena(settings, random).add_to(parts);
}

}  // namespace fpssim
