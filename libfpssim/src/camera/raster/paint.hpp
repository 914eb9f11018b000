// Colours and textures, and how one lies on a surface.
#pragma once

#include <array>
#include <cmath>
#include <span>

#include "camera/raster/canvas.hpp"
#include "runtime/model/looks.hpp"
#include "runtime/schema/sensors.hpp"

namespace fpssim {

// A square image that repeats, with its mip levels side by side: the level that is n texels wide
// begins at column n. So one shift finds a texel on any level.
struct Texture {
  const Color* texels = nullptr;
  uint32_t side = 1;  // a power of two

  // The padding spreads rows over the cache's sets.
  static constexpr uint32_t stride_for(uint32_t side) { return 2 * side + 16; }
};

constexpr uint32_t label_of(SeenClass seen) { return static_cast<uint32_t>(seen) << 24U; }

// Red, green and blue, from 0 to 255.
constexpr Vec3 channels_of(Color color) {
  return {static_cast<float>(color & 255U), static_cast<float>(color >> 8U & 255U),
          static_cast<float>(color >> 16U & 255U)};
}

constexpr Color to_color(Vec3 channels) {
  const auto byte = [](float value) { return static_cast<uint32_t>(clamp(value, 0, 255) + 0.5F); };
  return byte(channels.x) | byte(channels.y) << 8U | byte(channels.z) << 16U;
}

constexpr Color dimmed(Color color, float light) { return to_color(channels_of(color) * light); }

// Fills the smaller levels of a texture from the largest.
inline void make_mip_levels(Color* texels, uint32_t largest) {
  const size_t stride = Texture::stride_for(largest);
  for (size_t size = largest / 2; size > 0; size /= 2) {
    for (size_t y = 0; y < size; ++y) {
      for (size_t x = 0; x < size; ++x) {
        const Color* above = texels + 2 * y * stride + 2 * (size + x);
        const Vec3 sum = channels_of(above[0]) + channels_of(above[1]) +
                         channels_of(above[stride]) + channels_of(above[stride + 1]);
        texels[y * stride + size + x] = to_color(sum * 0.25F);
      }
    }
  }
}

// A surface that faces `sun` has all of its colour, and one that faces away has this share less.
inline constexpr float shadow_share = 0.56F;

constexpr float light_on(Vec3 normal, Vec3 sun) {
  return 1 - 0.5F * shadow_share * (1 - dot(normal, sun));
}

// A texture on one plane, as a lens sees it.
struct Paint {
  Texture texture;
  Linear u;  // texels for each metre of depth
  Linear v;
  float u_at_eye;
  float v_at_eye;
  // A pixel at depth z spans z * (spread + z * slant) texels.
  float spread;
  float slant;
  std::array<uint32_t, 3> tint;  // in 256ths
  uint32_t label;
};

inline constexpr float texture_metres = 4;  // after which a built-in texture repeats

// `eye` is in the frame that the texture is fixed to, and `nearness` is the plane's.
inline Paint make_paint(const Lens& lens, Vec3 eye, const Linear& nearness, const Texture& texture,
                        Vec3 u_axis, Vec3 v_axis, Vec3 tint, uint32_t label) {
  const float density = static_cast<float>(texture.side) / texture_metres;
  const auto scale = [](float channel) { return static_cast<uint32_t>(channel + 1); };
  // Choosing the level by all of the slant would blur floors across the view as well as along it.
  const float slant = 0.3F * (std::fabs(nearness.per_x) + std::fabs(nearness.per_y));
  return {texture,
          lens.along(u_axis) * density,
          lens.along(v_axis) * density,
          dot(eye, u_axis) * density - 0.5F,
          dot(eye, v_axis) * density - 0.5F,
          lens.pitch * density,
          slant * density,
          {scale(tint.x), scale(tint.y), scale(tint.z)},
          label};
}

struct Skin;

struct Material {
  Texture texture;
  Color tint = white;
};

// How the triangles of a mesh look. Textures are laid on them by the way that they face.
struct MeshLooks {
  Material floor;
  Material wall;
  Material ceiling;
  Texture plain;                  // for those with a colour
  std::span<const Color> colors;  // by triangle, as far as any has one
  const Skin* skin = nullptr;     // if the mesh is its own
  Vec3 sun;
  uint32_t label = 0;
  uint32_t instance = 0;

  Color color_of(uint32_t triangle) const {
    return triangle < colors.size() ? colors[triangle] : no_color;
  }

  // `normal` is on the eye's side.
  Paint paint(const Lens& lens, Vec3 eye, const Linear& nearness, Vec3 normal, Color color) const {
    const bool is_wall = std::fabs(normal.z) < 0.64F;
    const bool is_floor = !is_wall && normal.z > 0;
    const Material material = color != no_color ? Material{plain, color}
                              : is_wall         ? wall
                              : is_floor        ? floor
                                                : ceiling;
    return make_paint(lens, eye, nearness, material.texture,
                      is_wall ? normalized({-normal.y, normal.x, 0}) : Vec3{1, 0, 0},
                      is_wall ? -unit_z : Vec3{0, 1, 0},
                      channels_of(material.tint) * min(light_on(normal, sun), 1),
                      is_floor ? label | floor_bit : label);
  }
};

}  // namespace fpssim
