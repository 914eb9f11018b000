#include "camera/pictures/top_view.hpp"

#include <algorithm>
#include <bit>

namespace fpssim {
namespace {

// Evenly spread round a square, in the order of rising angle.
constexpr size_t directions = 32;
constexpr std::array<Vec3, directions> compass = [] {
  std::array<Vec3, directions> all;
  for (size_t i = 0; i < directions; ++i) {
    all[i] = i < 8 ? Vec3{4, static_cast<float>(i) - 4, 0} : Vec3{-all[i - 8].y, all[i - 8].x, 0};
  }
  return all;
}();

// Twice the area of the triangle, with the sign of its winding.
float twice_area(Vec3 a, Vec3 b, Vec3 c) { return cross(a - c, b - c).z; }

}  // namespace

TopView::TopView(Canvas& canvas, Vec3 eye, SinCos top, float scale, float depth)
    : canvas_(canvas),
      eye_(eye),
      right_(right_axis(top)),
      down_(-forward_axis(top)),
      scale_(scale),
      depth_(depth),
      width_(canvas.columns * tile_side),
      height_(canvas.rows * tile_side) {
  keep_if([](Vec3 /*point*/) { return false; });
}

Bounds TopView::bounds() const {
  Bounds box;
  for (const int32_t x : {-1, width_}) {
    for (const int32_t y : {-1, height_})
      box = merged(box, Bounds{point_at(x, y) - vertical(depth_), point_at(x, y)});
  }
  return box;
}

Vec3 TopView::project(Vec3 point) const {
  const Vec3 offset = point - eye_;
  return {dot(offset, right_) * scale_ - canvas_.left, dot(offset, down_) * scale_ - canvas_.top,
          -offset.z};
}

template <class Visit>
void TopView::for_each_pixel(const Bounds& box, Visit visit) const {
  const auto within = [](float place, int32_t least, int32_t most) {
    return static_cast<int32_t>(clamp(place, static_cast<float>(least), static_cast<float>(most)));
  };
  const int32_t left = within(std::ceil(box.low.x), 0, width_);
  const int32_t right = within(std::floor(box.high.x), -1, width_ - 1);
  const int32_t bottom = within(std::floor(box.high.y), -1, height_ - 1);
  for (int32_t y = within(std::ceil(box.low.y), 0, height_); y <= bottom; ++y) {
    for (int32_t x = left; x <= right; ++x)
      visit(pixel(x, y), Vec3{static_cast<float>(x), static_cast<float>(y), 0});
  }
}

void TopView::put(Pixel pixel, float nearness, Color color) const {
  pixel.nearness =
      std::bit_cast<float>((std::bit_cast<uint32_t>(nearness) & ~instance_bits) | instance_);
  pixel.color = color | label_;
}

void TopView::draw_floor(const std::array<Vec3, 3>& corners, Color color) const {
  const Vec3 a = corners[0];
  const Vec3 b = corners[1];
  const Vec3 c = corners[2];
  const float area = twice_area(a, b, c);
  if (std::fabs(area) < 1e-4F) return;
  for_each_pixel({min(min(a, b), c), max(max(a, b), c)}, [&, scale = 1 / area](Pixel pixel,
                                                                               Vec3 middle) {
    const Vec3 shares =
        Vec3{twice_area(b, c, middle), twice_area(c, a, middle), twice_area(a, b, middle)} * scale;
    if (min(min(shares.x, shares.y), shares.z) < 0) return;
    const float depth = dot(shares, {a.z, b.z, c.z}) / (shares.x + shares.y + shares.z);
    if (depth > least_depth && depth <= depth_ && depth * pixel.nearness < 1)
      put(pixel, 1 / depth, dimmed(color, 0.12F + 0.5F / (1 + 0.5F * depth)));
  });
}

void TopView::draw_wall(Vec3 from, Vec3 to, Color color) const {
  const Vec3 along = to - from;
  // One pixel thick, across the way in which it mostly runs.
  const float half_width = 0.5001F * max(std::fabs(along.x), std::fabs(along.y));
  for_each_pixel(grown(Bounds{min(from, to), max(from, to)}, 0.5F), [&](Pixel pixel, Vec3 middle) {
    if (std::fabs(cross(along, middle - from).z) <= half_width) put(pixel, 1 / least_depth, color);
  });
}

void TopView::draw(const Triangle& triangle, Color color) {
  const std::array corners{project(triangle.a), project(triangle.b), project(triangle.c)};
  if (std::fabs(triangle.normal.z) > 0.05F) draw_floor(corners, color);
  FixedList<Vec3, 3> crossings;
  for (size_t i = 0; i < 3; ++i) {
    const Vec3 from = corners.at(i);
    const Vec3 to = corners.at((i + 1) % 3);
    if ((from.z > 0) != (to.z > 0))
      crossings.push(horizontal(from + (to - from) * (from.z / (from.z - to.z))));
  }
  if (crossings.size() == 2) draw_wall(crossings[0], crossings[1], color);
}

void TopView::draw_section(std::span<const Vec3> corners, Color color) {
  // The points that reach farthest in each direction make a convex outline, in that order.
  std::array<Vec3, directions> outline;
  std::array<float, directions> reach;
  reach.fill(-unlimited);
  Bounds box;
  for (const Vec3 low : corners) {
    for (const Vec3 high : corners) {
      if (low.z >= eye_.z || high.z < eye_.z) continue;
      const Vec3 point = project(low + (high - low) * ((eye_.z - low.z) / (high.z - low.z)));
      box = merged(box, Bounds{point, point});
      for (size_t i = 0; i < directions; ++i) {
        const float along = dot(point, compass[i]);
        if (along <= reach[i]) continue;
        reach[i] = along;
        outline[i] = point;
      }
    }
  }
  const size_t count = std::unique(outline.begin(), outline.end()) - outline.begin();
  for_each_pixel(box, [&](Pixel pixel, Vec3 middle) {
    for (size_t i = 0; i < count; ++i) {
      if (twice_area(outline[i], outline[(i + 1) % count], middle) < 0) return;
    }
    put(pixel, 1 / least_depth, color);
  });
}

void TopView::stamp(Form form, const Frame& frame, Color color) {
  const Vec3 centre = project(frame.centre);
  if (centre.z + frame.axes[2].z < 0 || centre.z - frame.axes[2].z > depth_) return;
  const float top = centre.z - frame.axes[2].z;
  const Vec3 first = normalized({dot(frame.axes[0], right_), dot(frame.axes[0], down_), 0});
  // Any point is within 0.71 of a pixel's middle.
  const float half_length = max(length(frame.axes[0]) * scale_, 0.71F);
  const float half_width = max(length(frame.axes[1]) * scale_, 0.71F);
  for_each_pixel(grown(Bounds{centre, centre}, half_length + half_width),
                 [&](Pixel pixel, Vec3 middle) {
                   const Vec3 offset = horizontal(middle - centre);
                   const float u = square(dot(offset, first) / half_length);
                   const float v = square(cross(offset, first).z / half_width);
                   if ((form == Form::box ? max(u, v) : u + v) <= 1 && top * pixel.nearness <= 1)
                     put(pixel, pixel.nearness, color);
                 });
}

}  // namespace fpssim
