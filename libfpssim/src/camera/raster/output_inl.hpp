// Part of kernels.cpp: from the canvas to the caller's bytes.
HWY_BEFORE_NAMESPACE();
namespace fpssim::raster::HWY_NAMESPACE {

constexpr float fog_per_metre = 1.7F;  // in 256ths
constexpr float thickest_fog = 150;

// Puts a channel at its offset in a pixel's eight bytes.
HWY_INLINE void place(Words channel, int32_t offset, Words& low, Words& high) {
  if (offset >= 4) {
    high = high | hn::ShiftLeftSame(channel, 8 * (offset - 4));
    return;
  }
  low = low | hn::ShiftLeftSame(channel, 8 * offset);
  if (offset > 0) high = high | hn::ShiftRightSame(channel, 8 * (4 - offset));
}

// Leaves each pixel's first four bytes in place of its colour, and the rest in place of its depth.
HWY_INLINE void resolve(PixelTile& tile, const PixelFormat& format) {
  const auto [color_at, gray_at, depth_at, class_at, instance_at] = format.offsets;
  constexpr int32_t absent = PixelFormat::absent;
  const Floats per_metre = all(255 / format.range);
  for (int32_t i = 0; i < tile_pixels; i += lanes) {
    const Floats nearness = load(tile.nearness + i);
    const Words labelled = load(tile.colors + i);
    const Floats depth = all(1.0F) / nearness;
    const Floats fog = hn::IfThenZeroElse(nearness == all(nothing_near),
                                          hn::Min(depth * all(fog_per_metre), all(thickest_fog)));
    const Words color = blended(labelled, all(format.fog), rounded(fog) & all(0xffU));
    Words low = all(0U);
    Words high = all(0U);
    if (color_at != absent) place(color, color_at, low, high);
    if (gray_at != absent) {
      // The weights of ITU-R BT.601.
      const Words sum = (color & all(0xffU)) * all(77U) +
                        (hn::ShiftRight<8>(color) & all(0xffU)) * all(150U) +
                        hn::ShiftRight<16>(color) * all(29U);
      place(hn::ShiftRight<8>(sum + all(128U)), gray_at, low, high);
    }
    if (depth_at != absent)
      place(rounded(hn::Min(depth * per_metre, all(255.0F))) & all(0xffU), depth_at, low, high);
    if (class_at != absent) place(hn::ShiftRight<24>(labelled) & all(0x7fU), class_at, low, high);
    if (instance_at != absent)
      place(bits_of(nearness) & all(instance_bits), instance_at, low, high);
    hn::Store(low, words, tile.colors + i);
    hn::Store(hn::BitCast(floats, high), floats, tile.nearness + i);
  }
}

// Closes up the bytes of one row of pixels. It writes up to 16 bytes past their end.
HWY_INLINE void pack_row(const PixelTile* tiles, int32_t count, int32_t row, int32_t pixel_bytes,
                         [[maybe_unused]] const uint8_t* order, uint8_t* out) {
  const auto step = static_cast<size_t>(pixel_bytes);
  for (const PixelTile* tile = tiles; tile != tiles + count; ++tile) {
#if HWY_TARGET == HWY_SCALAR
    for (int32_t i = row * tile_side; i < (row + 1) * tile_side; ++i, out += step) {
      std::memcpy(out, tile->colors + i, 4);
      std::memcpy(out + 4, tile->nearness + i, 4);
    }
#else
    constexpr hn::Full128<uint8_t> bytes;
    constexpr hn::Full128<uint32_t> four;
    const auto picks = hn::Load(bytes, order);
    for (int32_t i = row * tile_side; i < (row + 1) * tile_side; i += 4, out += 4 * step) {
      const auto low = hn::Load(four, tile->colors + i);
      if (pixel_bytes <= 4) {
        hn::StoreU(hn::TableLookupBytes(hn::BitCast(bytes, low), picks), bytes, out);
        continue;
      }
      const auto high = hn::BitCast(four, hn::Load(hn::Full128<float>(), tile->nearness + i));
      const auto first = hn::BitCast(bytes, hn::InterleaveLower(four, low, high));
      const auto second = hn::BitCast(bytes, hn::InterleaveUpper(four, low, high));
      hn::StoreU(hn::TableLookupBytes(first, picks), bytes, out);
      hn::StoreU(hn::TableLookupBytes(second, picks), bytes, out + 2 * step);
    }
#endif
  }
}

inline void write(Canvas& canvas, const PixelFormat& given, int32_t width, int32_t height,
                  uint8_t* out) {
  const PixelFormat format = given;
  const int32_t pixel_bytes = format.pixel_bytes;
  alignas(16) uint8_t order[16];
  for (int32_t i = 0; i < 16; ++i)
    order[i] = (i / pixel_bytes * (pixel_bytes <= 4 ? 4 : 8) + i % pixel_bytes) & 15;
  uint8_t packed[block_columns * tile_side * 8 + 16];
  const size_t bytes = static_cast<size_t>(width) * pixel_bytes;
  // Then what is written past a row's end does no harm.
  const bool next_row_follows = bytes == format.row_bytes && bytes >= 64;
  for (int32_t y = 0; y < height; ++y, out += format.row_bytes) {
    PixelTile* tiles = canvas.tiles[y / tile_side];
    for (int32_t column = 0; y % tile_side == 0 && column < canvas.columns; ++column)
      resolve(tiles[column], format);
    const bool is_direct = next_row_follows && y + 1 < height;
    pack_row(tiles, canvas.columns, y % tile_side, pixel_bytes, order, is_direct ? out : packed);
    if (!is_direct) std::memcpy(out, packed, bytes);
  }
}

}  // namespace fpssim::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
