// Draws lit boxes, balls and cylinders on a canvas.
#pragma once

#include <optional>

#include "camera/raster/kernels.hpp"
#include "runtime/geometry/solid.hpp"
#include "runtime/schema/objects.hpp"

namespace fpssim {

// A box, which may be sheared: its middle, and the ways from there to three of its faces.
struct Frame {
  Vec3 centre;
  std::array<Vec3, 3> axes;

  constexpr Vec3 turned(Vec3 v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
  constexpr Vec3 at(Vec3 v) const { return centre + turned(v); }
  // A box that is given in this one's coordinates.
  constexpr Frame placed(const Frame& inner) const {
    return {at(inner.centre),
            {turned(inner.axes[0]), turned(inner.axes[1]), turned(inner.axes[2])}};
  }
};

constexpr Frame upright(Vec3 centre, Vec3 half, SinCos yaw = {}) {
  return {centre, {forward_axis(yaw) * half.x, right_axis(yaw) * -half.y, vertical(half.z)}};
}

// The box round a solid.
constexpr Frame frame_of(const Solid& solid) {
  const float side = solid.side_radius;
  return upright(solid.centre, solid.half + Vec3{side, side, 0} + splat(solid.round_radius),
                 solid.yaw);
}

// Nothing if it is outside the block.
std::optional<Cover> cover_of(const Block& block, const Frame& frame);

// What fills a frame. A cylinder stands along its third axis.
enum class Form { box, ball, cylinder };

constexpr Form form_of(ShapeKind shape) {
  return shape == ShapeKind::box      ? Form::box
         : shape == ShapeKind::sphere ? Form::ball
                                      : Form::cylinder;
}

struct Part {
  Form form;
  Frame frame;
  Color color;
  bool glows = false;  // it has no shadow
};

// What a volume holds. A liquid has its texture on top, and that of lava hides what is under it.
enum class Filling { haze, lava, water };

class Painter {
 public:
  Painter(Canvas& canvas, const RasterKernels& kernels, Vec3 sun)
      : canvas_(canvas), kernels_(kernels), sun_(sun) {}

  // False if nothing inside the frame can show.
  bool may_show(const Frame& frame) const;

  // Sets the class and the instance of the parts that follow.
  void label(SeenClass seen, uint32_t instance) {
    label_ = label_of(seen);
    instance_ = instance;
  }

  // One that the eye is inside is not drawn.
  void draw(const Part& part) const;
  // `opacity` is in 256ths. A ball is drawn as a cylinder.
  void draw_volume(const Part& part, const Texture& texture, uint32_t opacity,
                   Filling filling) const;

 private:
  void find_faces(const Part& part, ProjectedSolid& shape) const;
  void draw_ball(const Part& part, const Cover& cover) const;

  Canvas& canvas_;
  const RasterKernels& kernels_;
  Vec3 sun_;
  uint32_t label_ = 0;
  uint32_t instance_ = 0;
};

}  // namespace fpssim
