// Part of kernels.cpp: what its kernels share. They cover a tile in steps of `lanes` pixels. No
// lane's result depends on another's, and nothing is approximated or fused.
HWY_BEFORE_NAMESPACE();
namespace fpssim::raster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, tile_pixels> floats;
constexpr hn::CappedTag<uint32_t, tile_pixels> words;
constexpr hn::CappedTag<int32_t, tile_pixels> integers;
using Floats = decltype(hn::Zero(floats));
using Words = decltype(hn::Zero(words));
using Mask = decltype(hn::FirstN(floats, 0));
constexpr int32_t lanes = hn::MaxLanes(floats);

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }
HWY_INLINE Words all(uint32_t value) { return hn::Set(words, value); }
HWY_INLINE Floats load(const float* values) { return hn::Load(floats, values); }
HWY_INLINE Words load(const uint32_t* values) { return hn::Load(words, values); }
HWY_INLINE Words bits_of(Floats values) { return hn::BitCast(words, values); }
HWY_INLINE bool is_none(Mask mask) { return hn::AllFalse(floats, mask); }

HWY_INLINE Words choose(Mask mask, Words yes, Words no) {
  return hn::IfThenElse(hn::RebindMask(words, mask), yes, no);
}

template <class Tag>
HWY_INLINE uint32_t lane_bits(Tag tag, hn::Mask<Tag> mask) {
  uint8_t bits[8] = {};
  hn::StoreMaskBits(tag, mask, bits);
  return bits[0] | uint32_t{bits[1]} << 8U;
}

HWY_INLINE int32_t take_lowest(uint32_t& bits) {
  const int32_t position = std::countr_zero(bits);
  bits &= bits - 1;
  return position;
}

// The nearest whole numbers, in the lowest 22 bits.
HWY_INLINE Words rounded(Floats values) { return bits_of(values + all(0x1.8p23F)); }

struct PixelPlaces {
  alignas(64) float x[tile_pixels];
  alignas(64) float y[tile_pixels];
  alignas(64) float tile_x[block_columns];
};

constexpr PixelPlaces places = [] {
  PixelPlaces made{};
  for (int32_t i = 0; i < tile_pixels; ++i) {
    const int32_t row = i / tile_side;
    made.x[i] = static_cast<float>(i % tile_side);
    made.y[i] = static_cast<float>(row);
  }
  for (int32_t i = 0; i < block_columns; ++i) made.tile_x[i] = static_cast<float>(i * tile_side);
  return made;
}();

HWY_INLINE float left_of(const Block& canvas, int32_t column) {
  return canvas.left + places.tile_x[column];
}
HWY_INLINE float top_of(const Block& canvas, int32_t row) {
  return canvas.top + places.tile_x[row];
}

HWY_INLINE Floats at(const Linear& f, Floats x, Floats y) {
  return all(f.per_x) * x + (all(f.per_y) * y + all(f.middle));
}

// The most that `at` gives in each of the tiles that begin there, since rounding is monotonic.
HWY_INLINE Floats most_in_tiles(const Linear& f, Floats left, Floats top) {
  constexpr float last = tile_side - 1;
  return at(f, left + all(f.per_x > 0 ? last : 0), top + all(f.per_y > 0 ? last : 0));
}

HWY_INLINE Words gather(const Color* texels, Words indices) {
  return hn::GatherIndex(words, texels, hn::BitCast(integers, indices));
}

// Each scale is in 256ths.
HWY_INLINE Words tinted(Words colors, Words red, Words green, Words blue) {
  return hn::ShiftRight<8>(((colors & all(0xffU)) * red) |
                           (((colors & all(0xff00U)) * green) & all(0xff'0000U)) |
                           (((colors & all(0xff'0000U)) * blue) & all(0xff00'0000U)));
}

// `share` is of `to`, in 256ths. The top byte comes out as zero.
HWY_INLINE Words blended(Words from, Words to, Words share) {
  const Words outer = all(0xff'00ffU);
  const Words inner = all(0xff00U);
  const Words rest = all(256U) - share;
  return hn::ShiftRight<8>((((from & outer) * rest + (to & outer) * share) & all(0xff00'ff00U)) |
                           (((from & inner) * rest + (to & inner) * share) & all(0xff'0000U)));
}

// The nearest texel of the nearest mip level. Any nearness gives one that is in the texture.
HWY_INLINE Words texels_of(const Paint& paint, Floats x, Floats y, Floats nearness) {
  const uint32_t side = paint.texture.side;
  const Floats depth = all(1.0F) / nearness;
  const Words u = rounded(at(paint.u, x, y) * depth + all(paint.u_at_eye)) & all(side - 1);
  const Words v = rounded(at(paint.v, x, y) * depth + all(paint.v_at_eye)) & all(side - 1);
  const Floats span = depth * (all(paint.spread) + depth * all(paint.slant));
  const Words exponent = hn::Max(hn::ShiftRight<23>(bits_of(span)), all(127U));
  const Words level =
      hn::Min(exponent - all(127U), all(static_cast<uint32_t>(std::countr_zero(side))));
  const Words index = (v >> level) * all(Texture::stride_for(side)) + ((u | all(side)) >> level);
  return gather(paint.texture.texels, index);
}

HWY_INLINE Words painted(const Paint& paint, Floats x, Floats y, Floats nearness) {
  return tinted(texels_of(paint, x, y, nearness), all(paint.tint[0]), all(paint.tint[1]),
                all(paint.tint[2]));
}

HWY_INLINE void put(PixelTile& tile, int32_t i, Mask chosen, Floats nearness, Words colors,
                    uint32_t instance) {
  const Words marked = hn::AndNot(all(instance_bits), bits_of(nearness)) | all(instance);
  hn::Store(hn::IfThenElse(chosen, hn::BitCast(floats, marked), load(tile.nearness + i)), floats,
            tile.nearness + i);
  hn::Store(choose(chosen, colors, load(tile.colors + i)), words, tile.colors + i);
}

// Calls visit(tile, i, x, y) for each vector of pixels in the tiles where it may be seen.
template <class Visit>
HWY_INLINE void for_each_vector(Canvas& canvas, const Cover& cover, Visit visit) {
  for (int32_t row = cover.top; row <= cover.bottom; ++row) {
    const Floats top = all(top_of(canvas, row));
    for (int32_t column = cover.left; column <= cover.right; ++column) {
      if (cover.nearness <= canvas.farthest[row][column]) continue;
      const Floats left = all(left_of(canvas, column));
      for (int32_t i = 0; i < tile_pixels; i += lanes)
        visit(canvas.tiles[row][column], i, left + load(places.x + i), top + load(places.y + i));
    }
  }
}

// A vector's worth of `farthest`, in rows of `patch_side`.
template <class Tag>
HWY_INLINE auto load_patch(Tag tag, const Block& block, int32_t row, int32_t column) {
  constexpr int32_t count = hn::MaxLanes(Tag());
#if HWY_TARGET != HWY_SCALAR
  if constexpr (count > patch_side) {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_patch(half, block, row + count / patch_side / 2, column),
                       load_patch(half, block, row, column));
  }
#endif
  if constexpr (count <= patch_side) return hn::LoadU(tag, block.farthest[row] + column);
}

// A bit for each tile of a patch that is in the cover.
HWY_INLINE uint32_t covered_tiles(const Cover& cover, int32_t row, int32_t column) {
  const uint32_t across = (2U << std::min(cover.right - column, patch_side - 1)) - 1;
  return across * 0x1111U &
         ((16U << patch_side * std::min(cover.bottom - row, patch_side - 1)) - 1);
}

inline bool is_hidden(const Block& block, const Cover& cover) {
  for (int32_t row = cover.top; row <= cover.bottom; row += patch_side) {
    for (int32_t column = cover.left; column <= cover.right; column += patch_side) {
      uint32_t bits = 0;
      for (int32_t i = 0; i < tile_pixels; i += lanes) {
        const Floats farthest =
            load_patch(floats, block, row + i / patch_side, column + i % patch_side);
        bits |= lane_bits(floats, farthest < all(cover.nearness)) << i;
      }
      if ((bits & covered_tiles(cover, row, column)) != 0) return false;
    }
  }
  return true;
}

inline void clear(Canvas& canvas) {
  canvas.set_farthest(nothing_near);
  for (int32_t row = 0; row < canvas.rows; ++row) {
    for (int32_t column = 0; column < canvas.columns; ++column) {
      for (int32_t i = 0; i < tile_pixels; i += lanes)
        hn::Store(all(nothing_near), floats, canvas.tiles[row][column].nearness + i);
    }
  }
}

}  // namespace fpssim::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
