// Draws on a canvas from straight above, with no perspective. A pixel's depth is how far it is
// below the eye, and nothing above the eye is drawn.
#pragma once

#include "camera/scene/painter.hpp"

namespace fpssim {

class TopView {
 public:
  // It clears the canvas. `top` is the yaw of the picture's top, and `scale` is in pixels a metre.
  TopView(Canvas& canvas, Vec3 eye, SinCos top, float scale, float depth);

  // Round all that can be drawn.
  Bounds bounds() const;

  // Sets the class and the instance of what follows.
  void label(SeenClass seen, uint32_t instance) {
    label_ = label_of(seen);
    instance_ = instance;
  }

  // As a floor, which is darker the lower it is, and as a line where it passes the eye's height.
  void draw(const Triangle& triangle, Color color);
  // Fills what the eye's height cuts from the convex shape that has these corners.
  void draw_section(std::span<const Vec3> corners, Color color);
  // The outline of an upright shape, filled, unless a floor hides it. It is at least a pixel wide,
  // and has no depth.
  void stamp(Form form, const Frame& frame, Color color);

  // Clears each pixel for which is_kept(point) is false.
  template <class IsKept>
  void keep_if(IsKept is_kept) {
    for (int32_t y = 0; y < height_; ++y) {
      for (int32_t x = 0; x < width_; ++x) {
        if (!is_kept(point_at(x, y))) pixel(x, y).clear();
      }
    }
  }

 private:
  struct Pixel {
    float& nearness;
    uint32_t& color;

    void clear() const {
      nearness = nothing_near;
      color = 0;
    }
  };

  Pixel pixel(int32_t x, int32_t y) const {
    PixelTile& tile = canvas_.tiles[y / tile_side][x / tile_side];
    const int32_t i = y % tile_side * tile_side + x % tile_side;
    return {tile.nearness[i], tile.colors[i]};
  }
  Vec3 point_at(int32_t x, int32_t y) const {
    return eye_ + (right_ * (canvas_.left + static_cast<float>(x)) +
                   down_ * (canvas_.top + static_cast<float>(y))) *
                      (1 / scale_);
  }
  // x and y in the block's pixels, whose middles are at whole numbers, and the depth.
  Vec3 project(Vec3 point) const;
  // Calls visit(pixel, middle) for those whose middles are in the box.
  template <class Visit>
  void for_each_pixel(const Bounds& box, Visit visit) const;
  void put(Pixel pixel, float nearness, Color color) const;
  void draw_floor(const std::array<Vec3, 3>& corners, Color color) const;
  void draw_wall(Vec3 from, Vec3 to, Color color) const;

  Canvas& canvas_;
  Vec3 eye_;
  Vec3 right_;
  Vec3 down_;
  float scale_;
  float depth_;    // m
  int32_t width_;  // pixels
  int32_t height_;
  uint32_t label_ = 0;
  uint32_t instance_ = 0;
};

}  // namespace fpssim
