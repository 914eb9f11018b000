// What the rasteriser draws on: one block of a picture, small enough for the stack and the cache.
#pragma once

#include <algorithm>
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
  // Covers the rounding of a projected corner, in pixels.
  constexpr float slack() const { return 0.05F + focal * 0x1p-18F; }
  // dot(v, ray), for the ray through a pixel that is one metre deep.
  constexpr Linear along(Vec3 v) const {
    return {dot(v, right) * pitch, dot(v, down) * pitch, dot(v, forward)};
  }
};

// Whatever is skipped is skipped by whole tiles, so vectors of any width draw the same pixels.
inline constexpr int32_t tile_side = 4;
inline constexpr int32_t tile_pixels = tile_side * tile_side;
inline constexpr int32_t block_columns = 40;  // tiles
inline constexpr int32_t block_rows = 32;     // tiles
// Tiles are tested in square patches, which may begin at any tile.
inline constexpr int32_t patch_side = 4;
static_assert(patch_side == tile_side, "a vector's lanes lie alike in both");

inline constexpr float nothing_near = 0x1p-20F;  // 1/m: the nearness of an empty pixel
inline constexpr float least_depth = 1e-4F;      // m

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

// The part of a picture that is being drawn.
struct Block {
  Lens lens;
  float left;  // the place of the first pixel
  float top;
  int32_t columns;  // tiles in use
  int32_t rows;
  // For each tile, a nearness that none of its pixels is below.
  float farthest[block_rows + patch_side][block_columns + patch_side];

  void set_farthest(float nearness) {
    for (int32_t row = 0; row < rows + patch_side; ++row)
      std::ranges::fill(farthest[row], nearness);
  }
};

struct Canvas : Block {
  static constexpr int32_t most_tiles = block_rows * block_columns;
  PixelTile tiles[block_rows][block_columns];
};

// For the `image` sensor, whose pixels are rays.
struct RayPixels {
  alignas(64) float directions[3][tile_pixels];
  alignas(64) float distances[tile_pixels];  // m, to the nearest hit so far
  alignas(64) float classes[tile_pixels];
};

struct RayCanvas : Block {
  static constexpr int32_t most_tiles = 640;
  Vec3 size;    // of the picture, in pixels
  Vec3 window;  // the same in metres, one metre from the eye
  float range;  // m: the greatest depth
  float reach;  // m: how far the rays at the corners go to get there
  RayPixels tiles[most_tiles];

  RayPixels& tile(int32_t row, int32_t column) { return tiles[row * columns + column]; }
};

// Where a block lies in its picture, in pixels.
struct BlockPlace {
  int32_t left;
  int32_t top;
  int32_t width;
  int32_t height;
};

// Moves the canvas over a picture, and calls draw(place) at each stop.
template <class AnyCanvas, class Draw>
void for_each_block(AnyCanvas& canvas, int32_t width, int32_t height, Draw draw) {
  const auto tiles_in = [](int32_t pixels) { return (pixels + tile_side - 1) / tile_side; };
  const int32_t columns = std::min(tiles_in(width), block_columns);
  const int32_t rows = std::min(AnyCanvas::most_tiles / columns, block_rows);
  for (int32_t top = 0; top < height; top += rows * tile_side) {
    for (int32_t left = 0; left < width; left += columns * tile_side) {
      const BlockPlace place{left, top, std::min(width - left, columns * tile_side),
                             std::min(height - top, rows * tile_side)};
      canvas.left = 0.5F * static_cast<float>(2 * left + 1 - width);
      canvas.top = 0.5F * static_cast<float>(2 * top + 1 - height);
      canvas.columns = tiles_in(place.width);
      canvas.rows = tiles_in(place.height);
      draw(place);
    }
  }
}

}  // namespace fpssim
