// A level file's own looks: the surfaces that it draws, with their images and light.
#pragma once

#include "camera/raster/paint.hpp"
#include "runtime/geometry/triangle_mesh.hpp"

namespace fpssim {

inline constexpr uint32_t no_image = UINT32_MAX;
inline constexpr uint32_t lightmap_side = 128;

// As shares of an image's width and height, from its top left corner.
struct ImagePoint {
  float u = 0;
  float v = 0;
};

// What lights a face. In a lightmap and in lit corners, 128 leaves a colour as it is.
enum class Lighting : uint32_t { sun, corners, lightmap };

struct FaceLooks {
  uint32_t image = no_image;  // without one it is plain, or has the theme's if it has no colour
  std::array<ImagePoint, 3> places{};
  // Under the sun they tint it, and the first may be no_color.
  std::array<Color, 3> colors{no_color, no_color, no_color};
  Lighting lighting = Lighting::sun;
  uint32_t lightmap = 0;
  std::array<ImagePoint, 3> light_places{};
};

struct Skin {
  TriangleMesh mesh;
  std::span<const FaceLooks> faces;  // by triangle
  std::span<const float> densities;  // by triangle: texels in a metre
  std::span<const Texture> images;
  std::span<const Color> lightmaps;  // one after another
};

}  // namespace fpssim
