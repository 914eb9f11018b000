#include "compiler/import/quake/quake_source.hpp"

#include <algorithm>
#include <array>

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/math/functions.hpp"

namespace fpssim::quake {
namespace {

// As the game does, it ignores whatever follows the last number.
template <size_t Count>
std::array<double, Count> numbers_of(const Entity& entity, std::string_view key) {
  std::array<double, Count> numbers{};
  std::string_view rest = entity.text(key);
  if (rest.empty()) return numbers;
  for (double& number : numbers) {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t,"));
    const std::optional<double> value = parse_number(word);
    if (!value || std::abs(*value) > 2e9) throw Error("its " + in_quotes(key) + " is malformed");
    number = *value;
    rest.remove_prefix(word.size());
  }
  return numbers;
}

void take(int64_t& total, int64_t amount, int64_t limit, const char* what) {
  total += amount;
  if (total > limit)
    throw Error("the map is past the limit of " + std::to_string(limit) + " " + what);
}

}  // namespace

void Box::add(Point point) {
  low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
  high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
}

bool Box::touches(const Box& other) const {
  return low.x <= other.high.x && low.y <= other.high.y && low.z <= other.high.z &&
         other.low.x <= high.x && other.low.y <= high.y && other.low.z <= high.z;
}

std::vector<Point> Box::corners() const {
  std::vector<Point> all;
  for (const double x : {low.x, high.x}) {
    for (const double y : {low.y, high.y}) all.insert(all.end(), {{x, y, low.z}, {x, y, high.z}});
  }
  return all;
}

Box box_of(std::span<const Point> points) {
  Box box;
  for (const Point point : points) box.add(point);
  return box;
}

Contents contents_of(uint32_t flags) {
  constexpr std::array<std::pair<uint32_t, Contents>, 6> bits{{{0x100'0000, Contents::origin},
                                                               {0x3, Contents::solid},
                                                               {0x1'0000, Contents::clip},
                                                               {0x8, Contents::lava},
                                                               {0x10, Contents::slime},
                                                               {0x20, Contents::water}}};
  for (const auto& [mask, contents] : bits) {
    if ((flags & mask) != 0) return contents;
  }
  return Contents::nothing;
}

std::string_view Entity::text(std::string_view key) const {
  const auto found = keys.find(key);
  return found == keys.end() ? std::string_view() : found->second;
}

std::string Entity::kind() const { return lower_case(text("classname")); }

double Entity::number(std::string_view key, double fallback) const {
  return text(key).empty() ? fallback : numbers_of<1>(*this, key)[0];
}

double Entity::nonzero(std::string_view key, double fallback) const {
  const double value = number(key, 0);
  return value == 0 ? fallback : value;
}

Point Entity::point(std::string_view key) const {
  const auto [x, y, z] = numbers_of<3>(*this, key);
  if (!is_in_range({x, y, z})) throw Error("its " + in_quotes(key) + " is out of range");
  return {x, y, z};
}

bool Entity::has_flag(uint32_t bit) const {
  return (static_cast<uint32_t>(static_cast<int32_t>(number("spawnflags", 0))) & bit) != 0;
}

double Entity::yaw() const {
  const double degrees = number("angle", point("angles").y);
  return degrees - 360 * std::floor(degrees / 360 + 0.5);
}

Point Entity::direction() const {
  if (yaw() == -1) return up(1);
  if (yaw() == -2) return up(-1);
  const auto heading = sin_cos(static_cast<float>(yaw()));
  const auto dip = sin_cos(static_cast<float>(point("angles").x));
  return {heading.cos * dip.cos, heading.sin * dip.cos, 0 - dip.sin};
}

void Budget::take_brush(int64_t sides) {
  constexpr int64_t max_sides = 512;
  if (sides < 0 || sides > max_sides) {
    throw Error("a brush has " + std::to_string(sides) + " sides; the limit is " +
                std::to_string(max_sides));
  }
  take(sides_, std::max<int64_t>(sides, 4), 2'000'000, "brush sides");
  // Each side is cut by every other, and may have a corner for each.
  take(side_pairs_, sides * sides, 20'000'000, "pairs of sides within a brush");
}

void Budget::take_patch(int64_t columns, int64_t rows) {
  for (const int64_t count : {columns, rows}) {
    if (count >= 3 && count <= 129 && count % 2 == 1) continue;
    throw Error("a patch has " + std::to_string(columns) + " by " + std::to_string(rows) +
                " points; expected odd numbers from 3 to 129");
  }
  take(patch_points_, columns * rows, 1'000'000, "patch points");
}

std::optional<double> parse_number(std::string_view text) {
  const std::optional<double> value = number_from_text(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

}  // namespace fpssim::quake
