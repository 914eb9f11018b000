// What the rasteriser draws on: one block of a picture, small enough for the stack and the cache.
#pragma once

#include <cstdint>

#include "runtime/math/vec3.hpp"

namespace fpssim {

// A function of a pixel's place, which is measured in pixels right and down from the middle of the
// picture. The inverse depth of any plane is one.
struct Linear {
  float per_x = 0;
  float per_y = 0;
  float middle = 0;
};

constexpr Linear operator*(Linear f, float scale) {
  return {f.per_x * scale, f.per_y * scale, f.middle * scale};
}

// A pinhole camera.
struct Lens {
  Vec3 eye;
  Vec3 forward;
  Vec3 right;
  Vec3 down;
  float focal = 1;  // pixels
  float pitch = 1;  // of pixels: 1 / focal

  // Of a point that is this far from the eye: its depth in z, and its place times its depth.
  constexpr Vec3 project(Vec3 offset) const {
    return {dot(offset, right) * focal, dot(offset, down) * focal, dot(offset, forward)};
  }
  // dot(v, ray), for the ray through a pixel that is one metre deep.
  constexpr Linear along(Vec3 v) const {
    return {dot(v, right) * pitch, dot(v, down) * pitch, dot(v, forward)};
  }
};

// Whatever is skipped is skipped by whole tiles, so vectors of any width draw the same pixels.
inline constexpr int32_t tile_side = 8;
inline constexpr int32_t tile_pixels = tile_side * tile_side;
inline constexpr int32_t block_columns = 20;  // tiles
inline constexpr int32_t block_rows = 16;     // tiles
inline constexpr int32_t widest_vector = 16;  // lanes

inline constexpr float nothing_near = 0x1p-20F;  // 1/m: the nearness of an empty pixel
inline constexpr float least_depth = 1e-4F;      // m
// Covers the rounding of a projected corner, in pixels.
inline constexpr float pixel_slack = 0.03F;

// The tiles that something may cover, with both ends included.
struct Cover {
  int32_t left;
  int32_t top;
  int32_t right;
  int32_t bottom;
  float nearness;  // 1/m: no part of it is nearer
};

// The top byte of a pixel's colour is its class, with this bit set on floors.
inline constexpr uint32_t floor_bit = 0x8000'0000;
inline constexpr uint32_t instance_bits = 0xff;

struct PixelTile {
  // Inverse depths in 1/m. The lowest byte of each holds the pixel's instance.
  alignas(64) float nearness[tile_pixels];
  alignas(64) uint32_t colors[tile_pixels];
};

struct Canvas {
  Lens lens;
  float left;  // the place of the first pixel
  float top;
  int32_t columns;  // tiles in use
  int32_t rows;
  // For each tile, a nearness that none of its pixels is below.
  float farthest[block_rows][block_columns + widest_vector];
  PixelTile tiles[block_rows][block_columns];
};

}  // namespace fpssim
