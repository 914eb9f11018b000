// Part of kernels.cpp: the colours of a triangle's pixels.
HWY_BEFORE_NAMESPACE();
namespace fpssim::raster::HWY_NAMESPACE {

// A value that varies across a triangle: at_corner + depth * change.
struct Varying {
  Linear change;
  float at_corner;
};

HWY_INLINE Floats at(const Varying& value, Floats x, Floats y, Floats depth) {
  return at(value.change, x, y) * depth + all(value.at_corner);
}

// The shares of a triangle's second and third corners, for each metre of depth.
struct CornerShares {
  Linear second;
  Linear third;

  Varying blend(float a, float b, float c) const {
    const Linear to_b = second * (b - a);
    const Linear to_c = third * (c - a);
    return {{to_b.per_x + to_c.per_x, to_b.per_y + to_c.per_y, to_b.middle + to_c.middle}, a};
  }

  // In texels, whose middles are at whole numbers.
  std::array<Varying, 2> blend(const std::array<ImagePoint, 3>& points, uint32_t side) const {
    const auto texel = [side](float share) { return share * static_cast<float>(side) - 0.5F; };
    const auto& [a, b, c] = points;
    return {blend(texel(a.u), texel(b.u), texel(c.u)), blend(texel(a.v), texel(b.v), texel(c.v))};
  }
};

// Each channel of `light` is in 128ths.
HWY_INLINE Words lit(Words colors, Words light) {
  const Words byte = all(0xffU);
  const Words red = (colors & byte) * (light & byte);
  const Words green = (hn::ShiftRight<8>(colors) & byte) * (hn::ShiftRight<8>(light) & byte);
  const Words blue = hn::ShiftRight<16>(colors) * hn::ShiftRight<16>(light);
  return hn::Min(hn::ShiftRight<7>(red), byte) |
         hn::ShiftLeft<8>(hn::Min(hn::ShiftRight<7>(green), byte)) |
         hn::ShiftLeft<16>(hn::Min(hn::ShiftRight<7>(blue), byte));
}

// For each pixel of a tile, offsets of less than half a texel. Neighbours' are far apart.
struct Dither {
  alignas(64) float x[tile_pixels];
  alignas(64) float y[tile_pixels];
};

constexpr Dither dither = [] {
  constexpr std::array<float, tile_pixels> bayer{0, 8,  2, 10, 12, 4, 14, 6,
                                                 3, 11, 1, 9,  15, 7, 13, 5};
  Dither made{};
  for (size_t i = 0; i < tile_pixels; ++i) {
    made.x[i] = (bayer[i] - 7.5F) / 16;
    made.y[i] = (bayer[i % tile_side * tile_side + i / tile_side] - 7.5F) / 16;
  }
  return made;
}();

// A shader gives the colours of the vector of pixels that begins at `i` in its tile.
struct PlainShader {
  Paint paint;

  HWY_INLINE Words operator()(Floats x, Floats y, Floats nearness, int32_t /*i*/) const {
    return painted(paint, x, y, nearness) | all(paint.label);
  }
};

struct CornerShader {
  Paint paint;
  std::array<Varying, 3> channels;

  HWY_INLINE Words operator()(Floats x, Floats y, Floats nearness, int32_t /*i*/) const {
    const Floats depth = all(1.0F) / nearness;
    Words light = all(0U);
    for (int32_t i = 0; i < 3; ++i) {
      const Floats value = hn::Min(hn::Max(at(channels[i], x, y, depth), all(0.0F)), all(255.0F));
      light = light | hn::ShiftLeftSame(rounded(value) & all(0xffU), 8 * i);
    }
    return lit(painted(paint, x, y, nearness), light) | all(paint.label);
  }
};

// A lightmap's texels are large. Moving each pixel's place by a fixed pattern, an ordered dither,
// hides their edges for a quarter of the work of blending four.
struct LightmapShader {
  Paint paint;
  const Color* texels;
  std::array<Varying, 2> place;

  HWY_INLINE Words operator()(Floats x, Floats y, Floats nearness, int32_t i) const {
    const Floats depth = all(1.0F) / nearness;
    const Words last = all(lightmap_side - 1);
    const Words u = rounded(at(place[0], x, y, depth) + load(dither.x + i)) & last;
    const Words v = rounded(at(place[1], x, y, depth) + load(dither.y + i)) & last;
    const Words light = gather(texels, v * all(lightmap_side) + u);
    return lit(texels_of(paint, x, y, nearness), light) | all(paint.label);
  }
};

// Calls fill(shader) with the one that the face needs. `paint` is what it would have with no image.
template <class Fill>
HWY_INLINE void with_shader(const Skin& skin, uint32_t id, const CornerShares& shares, Paint paint,
                            Fill fill) {
  const FaceLooks& face = skin.faces[id];
  if (face.image != no_image) {
    const float finer =
        skin.densities[id] * texture_metres / static_cast<float>(paint.texture.side);
    paint.texture = skin.images[face.image];
    const auto [u, v] = shares.blend(face.places, paint.texture.side);
    paint.u = u.change;
    paint.v = v.change;
    paint.u_at_eye = u.at_corner;
    paint.v_at_eye = v.at_corner;
    paint.spread *= finer;
    paint.slant *= finer;
  }
  const bool is_even = face.colors[0] == face.colors[1] && face.colors[0] == face.colors[2];
  if (face.lighting == Lighting::sun && is_even) return fill(PlainShader{paint});
  if (face.lighting != Lighting::sun) paint.tint = {256, 256, 256};
  if (face.lighting == Lighting::lightmap) {
    const size_t first = size_t{face.lightmap} * lightmap_side * lightmap_side;
    return fill(LightmapShader{paint, &skin.lightmaps[first],
                               shares.blend(face.light_places, lightmap_side)});
  }
  const float scale = face.lighting == Lighting::sun ? 0.5F : 1;
  const Vec3 a = channels_of(face.colors[0]) * scale;
  const Vec3 b = channels_of(face.colors[1]) * scale;
  const Vec3 c = channels_of(face.colors[2]) * scale;
  fill(CornerShader{
      paint,
      {shares.blend(a.x, b.x, c.x), shares.blend(a.y, b.y, c.y), shares.blend(a.z, b.z, c.z)}});
}

// The colour that all of a face is tinted by.
inline Color even_color(const FaceLooks& face) {
  const auto [a, b, c] = face.colors;
  if (face.lighting == Lighting::sun && (a != b || a != c)) return white;
  const Color color = face.lighting == Lighting::sun ? a : no_color;
  return color == no_color && face.image != no_image ? white : color;
}

}  // namespace fpssim::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
