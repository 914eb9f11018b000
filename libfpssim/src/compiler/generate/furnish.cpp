#include "compiler/generate/furnish.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

constexpr size_t usual_spawns = 8;
constexpr double eye_level = 1.5;

Json to_list(WorldPoint point) { return {point.x, point.y, point.z}; }

struct Place {
  size_t storey;
  Cell cell;
};

// Counts the steps of a walk from the nearest of some places to every other.
class Distances {
 public:
  explicit Distances(std::span<const Plan> storeys)
      : storeys_(storeys),
        steps_(storeys.size() * storeys[0].cell_count(), std::numeric_limits<int32_t>::max()) {
    for (size_t storey = 0; storey + 1 < storeys.size(); ++storey) {
      for (const Slope& slope : storeys[storey].slopes) add_flight(storey, slope);
    }
  }

  int32_t operator[](Place place) const { return steps_[index(place)]; }

  void add_source(Place source) {
    std::vector<Place> queue{source};
    steps_[index(source)] = 0;
    for (size_t i = 0; i < queue.size(); ++i) {
      const Place from = queue[i];
      const auto reach = [&](Place to, int32_t steps) {
        if ((*this)[from] + steps >= (*this)[to]) return;
        steps_[index(to)] = (*this)[from] + steps;
        queue.push_back(to);
      };
      for (const Cell way : ways) {
        if (storeys_[from.storey].is_floor(from.cell + way))
          reach({from.storey, from.cell + way}, 1);
      }
      const auto [first, last] = flights_.equal_range(index(from));
      for (auto flight = first; flight != last; ++flight) {
        const Cell run = flight->second.cell - from.cell;
        reach(flight->second, std::abs(run.x + run.y));
      }
    }
  }

 private:
  size_t index(Place place) const {
    return place.storey * storeys_[0].cell_count() + storeys_[0].index(place.cell);
  }

  void add_flight(size_t storey, const Slope& slope) {
    const Cell up = ways.at(static_cast<size_t>(slope.rise));
    const bool rises_to_high = up.x + up.y > 0;
    const Place foot{storey, (rises_to_high ? slope.cells.low : slope.cells.high) - up};
    const Place head{storey + 1, (rises_to_high ? slope.cells.high : slope.cells.low) + up};
    flights_.emplace(index(foot), head);
    flights_.emplace(index(head), foot);
  }

  std::span<const Plan> storeys_;
  std::vector<int32_t> steps_;
  std::multimap<size_t, Place> flights_;
};

// Hands out each spot once. They are shuffled first, so ties fall by the seed.
class Spots {
 public:
  Spots(std::span<const Plan> storeys, Random& random) : storeys_(storeys) {
    for (size_t storey = 0; storey < storeys.size(); ++storey) {
      for (const Cell cell : cells_of(storeys[storey].all())) {
        if (!storeys[storey][cell].is_spot) continue;
        free_.push_back({storey, cell});
        std::swap(free_.back(), free_[random.below(static_cast<uint32_t>(free_.size()))]);
      }
    }
  }

  size_t count() const { return free_.size(); }

  Distances distances_from(Place place) const {
    Distances distances(storeys_);
    distances.add_source(place);
    return distances;
  }

  Place take_any() { return take(free_.end() - 1); }
  Place take_farthest(const Distances& distances) {
    return take_best([&](Place place) { return distances[place]; });
  }

  // These two keep to the lowest floor. From above, a drop would cut a long walk short.
  Place take_far_end(const Distances& distances) {
    return take_best([&](Place place) { return std::pair(place.storey == 0, distances[place]); });
  }
  Place take_nearest(const Distances& distances) {
    return take_best([&](Place place) { return std::pair(place.storey == 0, -distances[place]); });
  }

  Place take_an_end() { return take_far_end(distances_from(free_.back())); }

 private:
  template <class Merit>
  Place take_best(Merit merit) {
    return take(std::max_element(free_.begin(), free_.end(),
                                 [&](Place a, Place b) { return merit(a) < merit(b); }));
  }

  Place take(std::vector<Place>::iterator spot) {
    const Place place = *spot;
    free_.erase(spot);
    return place;
  }

  std::span<const Plan> storeys_;
  std::vector<Place> free_;
};

size_t spawn_count(const Furniture& furniture, size_t spots) {
  const size_t others =
      furniture.pickups.size() + (furniture.goal ? 1 : 0) + (furniture.flags ? 2 : 0);
  const size_t least = furniture.spawns >= 0 ? furniture.spawns : furniture.teams ? 2 : 1;
  if (least + others > spots) {
    throw Error("the spawn points, goal, flags and pickups need " + std::to_string(least + others) +
                " cells, but the level has only " + std::to_string(spots));
  }
  if (furniture.spawns >= 0) return least;
  const size_t count = std::min(usual_spawns, spots - others);
  return furniture.teams ? count - count % 2 : count;
}

// Each is as far as it can be from those before it and from the goal.
void spread_spawns(std::vector<Place>& spawns, size_t count, Spots& spots,
                   const std::optional<Place>& goal) {
  Distances distances = spots.distances_from(goal.value_or(spawns[0]));
  while (spawns.size() < count) {
    distances.add_source(spawns.back());
    spawns.push_back(spots.take_farthest(distances));
  }
}

// The teams take turns, and gather round two ends of the level.
void gather_spawns(std::vector<Place>& spawns, size_t count, Spots& spots) {
  const Distances from_first = spots.distances_from(spawns[0]);
  spawns.push_back(spots.take_far_end(from_first));
  const Distances from_second = spots.distances_from(spawns[1]);
  while (spawns.size() < count) {
    spawns.push_back(spots.take_nearest(spawns.size() % 2 == 0 ? from_first : from_second));
  }
}

}  // namespace

void add_zone(LevelParts& parts, std::string_view json, const ShapeBox& box) {
  Json zone = Json::parse(json);
  zone["min"] = to_list(box.min);
  zone["max"] = to_list(box.max);
  add_object(parts, "zones", zone);
}

void add_pickup(LevelParts& parts, std::string_view json, WorldPoint position) {
  Json pickup = Json::parse(json);
  pickup["position"] = to_list(position);
  add_object(parts, "pickups", pickup);
}

void add_flag(LevelParts& parts, int32_t team, WorldPoint position) {
  add_object(parts, "flags", Json{{"team", team}, {"position", to_list(position)}});
}

float open_yaw(const Plan& plan, Cell cell) {
  constexpr std::array<float, 4> yaws{0, 180, 90, -90};
  std::array<int32_t, 4> views{};
  for (size_t way = 0; way < ways.size(); ++way) {
    for (Cell next = cell + ways.at(way); plan.has(next); next = next + ways.at(way)) {
      const Tile& tile = plan[next];
      if (tile.kind == TileKind::wall || tile.kind == TileKind::hole) break;
      if (tile.height > plan[cell].height + eye_level) break;
      ++views.at(way);
    }
  }
  return yaws.at(std::max_element(views.begin(), views.end()) - views.begin());
}

void furnish(LevelParts& parts, std::span<const Plan> storeys, const Furniture& furniture,
             Random& random) {
  Spots spots(storeys, random);
  const size_t count = spawn_count(furniture, spots.count());
  std::vector<Place> spawns{spots.take_an_end()};
  std::optional<Place> goal;
  if (furniture.goal) {
    goal = spots.take_farthest(spots.distances_from(spawns[0]));
    add_zone(parts, goal_zone,
             storeys[goal->storey].space({goal->cell, goal->cell}, 0, zone_height));
  }
  if (furniture.teams) {
    gather_spawns(spawns, count + (furniture.flags ? 2 : 0), spots);
    for (int32_t team = 0; furniture.flags && team < 2; ++team) {
      add_flag(parts, team, storeys[spawns[0].storey].middle(spawns[0].cell));
      spawns.erase(spawns.begin());
    }
  } else {
    spread_spawns(spawns, count, spots, goal);
  }
  for (size_t i = 0; i < spawns.size(); ++i) {
    const Plan& plan = storeys[spawns[i].storey];
    parts.spawns.push_back({plan.middle(spawns[i].cell), open_yaw(plan, spawns[i].cell),
                            furniture.teams ? static_cast<int32_t>(i % 2) : -1});
  }
  for (const std::string& pickup : furniture.pickups) {
    const Place place = spots.take_any();
    add_pickup(parts, pickup, storeys[place.storey].middle(place.cell));
  }
}

void furnish_halves(LevelParts& parts, std::span<const Plan> storeys, const Furniture& furniture,
                    const HalfTurn& turn, Random& random) {
  Spots spots(storeys, random);
  const auto middle = [&](Place place) { return storeys[place.storey].middle(place.cell); };
  Furniture both = furniture;
  both.teams = true;
  both.pickups.insert(both.pickups.end(), furniture.pickups.begin(), furniture.pickups.end());
  const size_t count = spawn_count(both, 2 * spots.count()) / 2;
  Distances from_middle(storeys);
  for (Cell cell{turn.last_column(), 0}; storeys[0].has(cell); ++cell.y) {
    if (storeys[0].is_floor(cell)) from_middle.add_source({0, cell});
  }
  const Place base = spots.take_far_end(from_middle);
  std::vector<Place> spawns;
  if (furniture.flags) {
    add_flag(parts, 0, middle(base));
    add_flag(parts, 1, turn(middle(base)));
  } else {
    spawns.push_back(base);
  }
  const Distances from_base = spots.distances_from(base);
  while (furniture.teams && spawns.size() < count) spawns.push_back(spots.take_nearest(from_base));
  if (!furniture.teams) spread_spawns(spawns, count, spots, std::nullopt);
  for (const Place place : spawns) {
    const SpawnPoint spawn{middle(place), open_yaw(storeys[place.storey], place.cell),
                           furniture.teams ? 0 : -1};
    parts.spawns.insert(parts.spawns.end(), {spawn, turn(spawn)});
  }
  for (const std::string& pickup : furniture.pickups) {
    const WorldPoint position = middle(spots.take_any());
    add_pickup(parts, pickup, position);
    add_pickup(parts, pickup, turn(position));
  }
}

}  // namespace fpssim
