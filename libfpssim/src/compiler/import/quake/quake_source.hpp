// A Quake map as its file gives it, in the game's own units.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fpssim::quake {

inline constexpr uint64_t max_map_bytes = uint64_t{128} << 20U;
inline constexpr double max_extent = 1 << 20;

struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(Point, Point) = default;
};

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Point operator*(Point a, double s) { return {a.x * s, a.y * s, a.z * s}; }
constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Point cross(Point a, Point b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Point a) { return std::sqrt(dot(a, a)); }
constexpr Point up(double height) { return {0, 0, height}; }

// False for a coordinate that is not a number, too.
inline bool is_in_range(Point a) {
  return std::abs(a.x) < max_extent && std::abs(a.y) < max_extent && std::abs(a.z) < max_extent;
}

struct Box {
  Point low{max_extent, max_extent, max_extent};
  Point high{-max_extent, -max_extent, -max_extent};

  void add(Point point);
  Point size() const { return high - low; }
  Point middle() const { return (low + high) * 0.5; }
  Box grown(Point margin) const { return {low - margin, high + margin}; }
  bool touches(const Box& other) const;
  std::vector<Point> corners() const;
};

Box box_of(std::span<const Point> points);

enum class Contents : uint8_t { nothing, solid, clip, water, slime, lava, origin };

// From the bits that Quake II and III share.
Contents contents_of(uint32_t flags);

struct Side {
  Point normal;  // outward, of length 1
  double distance = 0;

  double height_of(Point point) const { return dot(normal, point) - distance; }
};

// All that lies behind every side.
struct Brush {
  std::vector<Side> sides;
  Contents contents = Contents::solid;
  bool is_ladder = false;  // only in Quake II
};

// Quadratic Bezier pieces of 3 by 3 points, which share their rims.
struct Patch {
  size_t columns = 0;
  size_t rows = 0;
  std::vector<Point> points = {};  // row by row
  Contents contents = Contents::solid;
};

// Its readers throw an Error that names the key if a value is malformed.
struct Entity {
  std::map<std::string, std::string, std::less<>> keys;  // in lower case
  std::vector<Brush> brushes;                            // where they are in the map
  std::vector<Patch> patches;
  int64_t model = 0;  // in a .bsp: the one that gives its shape, if not the world's

  std::string_view text(std::string_view key) const;
  std::string kind() const;  // the class name, in lower case
  double number(std::string_view key, double fallback) const;
  // As in the game, zero stands for the default too.
  double nonzero(std::string_view key, double fallback) const;
  Point point(std::string_view key) const;
  bool has_flag(uint32_t bit) const;
  double yaw() const;
  Point direction() const;
};

enum class Game : uint8_t { quake1, quake2, quake3 };

struct Source {
  Game game = Game::quake3;
  std::vector<Entity> entities;  // the first is the world
  std::string_view bsp = {};     // the bytes that it was read from, if it is compiled
};

// Refuses a map that would take too much time or memory, before either is spent.
class Budget {
 public:
  void take_brush(int64_t sides);
  void take_patch(int64_t columns, int64_t rows);

 private:
  int64_t sides_ = 0;
  int64_t side_pairs_ = 0;
  int64_t patch_points_ = 0;
};

inline bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

// Nothing unless all of `text` is a finite number.
std::optional<double> parse_number(std::string_view text);

}  // namespace fpssim::quake
