#include "camera/scene/painter.hpp"

namespace fpssim {
namespace {

// The rows of the inverse of a frame's axes: each gives one of a point's coordinates in it.
std::array<Vec3, 3> inverse_of(const Frame& frame) {
  const auto& [x, y, z] = frame.axes;
  const float scale = 1 / dot(x, cross(y, z));
  return {cross(y, z) * scale, cross(z, x) * scale, cross(x, y) * scale};
}

bool is_flat(const Frame& frame) {
  return !(std::fabs(dot(frame.axes[0], cross(frame.axes[1], frame.axes[2]))) > 1e-15F);
}

// Half of the sides of a cylinder; the rest are opposite them. Its corners are on the circle.
constexpr std::array<SinCos, 8> cylinder_sides{{{0, 1.02F},
                                                {0.39F, 0.943F},
                                                {0.722F, 0.722F},
                                                {0.943F, 0.39F},
                                                {1.02F, 0},
                                                {0.943F, -0.39F},
                                                {0.722F, -0.722F},
                                                {0.39F, -0.943F}}};

}  // namespace

std::optional<Cover> cover_of(const Block& block, const Frame& frame) {
  const Lens& lens = block.lens;
  const Vec3 centre = lens.project(frame.centre - lens.eye);
  Vec3 reach;
  for (const Vec3 axis : frame.axes) reach += magnitudes(lens.project(axis));
  const Vec3 low = centre - reach;
  const Vec3 high = centre + reach;
  if (!(high.z > least_depth)) return std::nullopt;
  const float most = 1 / max(low.z, least_depth);
  const float least = 1 / high.z;
  const Vec3 start{block.left, block.top, 0};
  const Vec3 end{static_cast<float>(block.columns * tile_side - 1),
                 static_cast<float>(block.rows * tile_side - 1), 0};
  const Vec3 first = max(min(low * most, low * least) - start - splat(lens.slack()), Vec3{});
  const Vec3 last = min(max(high * most, high * least) - start + splat(lens.slack()), end);
  if (!(first.x <= last.x && first.y <= last.y)) return std::nullopt;
  const auto tile = [](float pixel) { return static_cast<int32_t>(pixel) / tile_side; };
  return Cover{tile(first.x + 0.99F), tile(first.y + 0.99F), tile(last.x), tile(last.y), most};
}

bool Painter::may_show(const Frame& frame) const {
  const std::optional<Cover> cover = cover_of(canvas_, frame);
  return cover && !kernels_.is_hidden(canvas_, *cover);
}

// The top comes first.
void Painter::find_faces(const Part& part, ProjectedSolid& shape) const {
  const Lens& lens = canvas_.lens;
  const Vec3 offset = part.frame.centre - lens.eye;
  // The two faces at which dot(point - centre, across) is 1 and -1.
  const auto add_pair = [&](Vec3 across) {
    const Linear rate = lens.along(across);
    const float middle = dot(across, offset);
    for (const float sign : {1.0F, -1.0F}) {
      const float room = 1 + sign * middle;
      if (room > -1e-6F) {
        shape.backs[shape.back_count++] = rate * (sign / max(room, 1e-6F));
        continue;
      }
      const float light = part.glows ? 1 : light_on(normalized(across) * sign, sun_);
      shape.colors[shape.front_count] = dimmed(part.color, light) | label_;
      shape.fronts[shape.front_count++] = rate * (sign / room);
    }
  };
  const auto [x, y, z] = inverse_of(part.frame);
  add_pair(z);
  if (part.form == Form::box) {
    add_pair(x);
    add_pair(y);
    return;
  }
  for (const SinCos side : cylinder_sides) add_pair(x * side.cos + y * side.sin);
}

void Painter::draw_ball(const Part& part, const Cover& cover) const {
  const Lens& lens = canvas_.lens;
  const auto [x, y, z] = inverse_of(part.frame);
  const Vec3 offset = lens.eye - part.frame.centre;
  const Ellipsoid shape{{dot(x, offset), dot(y, offset), dot(z, offset)},
                        {lens.along(x), lens.along(y), lens.along(z)},
                        normalized({dot(x, sun_), dot(y, sun_), dot(z, sun_)}),
                        part.glows ? 0 : shadow_share,
                        part.color,
                        label_};
  if (length_squared(shape.eye) > 1.001F) kernels_.draw_ellipsoid(canvas_, cover, shape, instance_);
}

void Painter::draw(const Part& part) const {
  const std::optional<Cover> cover = cover_of(canvas_, part.frame);
  if (!cover || is_flat(part.frame)) return;
  if (part.form == Form::ball) return draw_ball(part, *cover);
  ProjectedSolid shape;
  find_faces(part, shape);
  if (shape.front_count != 0) kernels_.draw_polyhedron(canvas_, *cover, shape, instance_);
}

void Painter::draw_volume(const Part& part, const Texture& texture, uint32_t opacity,
                          Filling filling) const {
  const std::optional<Cover> cover = cover_of(canvas_, part.frame);
  if (!cover || is_flat(part.frame) || kernels_.is_hidden(canvas_, *cover)) return;
  const Lens& lens = canvas_.lens;
  const Frame& frame = part.frame;
  Haze haze;
  find_faces(part, haze.shape);
  haze.opacity = opacity;
  // A lid is seen from above, where the top is a front face.
  haze.has_lid = filling != Filling::haze && haze.shape.front_count != 0 &&
                 lens.eye.z > frame.centre.z + frame.axes[2].z * 1.001F;
  const Linear ground = haze.has_lid ? haze.shape.fronts[0] : lens.along(unit_z) * 0.6F;
  haze.paint = make_paint(lens, lens.eye, ground, texture, {1, 0, 0}, {0, 1, 0},
                          channels_of(part.color), label_);
  (filling == Filling::water ? kernels_.draw_water : kernels_.draw_haze)(canvas_, *cover, haze);
}

}  // namespace fpssim
