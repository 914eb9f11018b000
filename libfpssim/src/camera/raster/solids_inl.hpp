// Part of kernels.cpp: the sky, and convex shapes. Each is drawn in one pass, with no triangles.
HWY_BEFORE_NAMESPACE();
namespace fpssim::raster::HWY_NAMESPACE {

inline void draw_sky(Canvas& canvas, const Sky& given) {
  const Sky sky = given;
  const Linear rays[3] = {canvas.lens.along({1, 0, 0}), canvas.lens.along({0, 1, 0}),
                          canvas.lens.along(unit_z)};
  const Cover whole{0, 0, canvas.columns - 1, canvas.rows - 1, nothing_near * 1.001F};
  for_each_vector(canvas, whole, [&](PixelTile& tile, int32_t i, Floats x, Floats y) HWY_ATTR {
    const Mask is_empty = load(tile.nearness + i) == all(nothing_near);
    if (is_none(is_empty)) return;
    const Floats east = at(rays[0], x, y);
    const Floats north = at(rays[1], x, y);
    const Floats up = at(rays[2], x, y);
    constexpr float middle = 0.5F * (Sky::side - 1);
    const Floats scale =
        all(middle) / (hn::Sqrt(east * east + north * north + up * up) + hn::Abs(up));
    const Words u = rounded(east * scale + all(middle)) & all(Sky::side - 1);
    const Words v = rounded(north * scale + all(middle)) & all(Sky::side - 1);
    const Words colors =
        choose(up > all(0.0F), gather(sky.texels, v * all(Sky::side) + u), all(sky.horizon));
    hn::Store(choose(is_empty, colors, load(tile.colors + i)), words, tile.colors + i);
  });
}

HWY_INLINE Floats exit_of(const ProjectedSolid& shape, Floats x, Floats y, Floats least) {
  for (uint32_t face = 0; face < shape.back_count; ++face)
    least = hn::Max(least, at(shape.backs[face], x, y));
  return least;
}

HWY_INLINE Floats entry_of(const ProjectedSolid& shape, Floats x, Floats y) {
  Floats entry = all(unlimited);
  for (uint32_t face = 0; face < shape.front_count; ++face)
    entry = hn::Min(entry, at(shape.fronts[face], x, y));
  return entry;
}

HWY_INLINE Words tint_of(const Paint& paint) {
  return all(paint.tint[0] - 1 + ((paint.tint[1] - 1) << 8U) + ((paint.tint[2] - 1) << 16U));
}

inline void draw_polyhedron(Canvas& canvas, const Cover& cover, const ProjectedSolid& shape,
                            uint32_t instance) {
  for_each_vector(canvas, cover, [&](PixelTile& tile, int32_t i, Floats x, Floats y) HWY_ATTR {
    Floats entry = at(shape.fronts[0], x, y);
    Words colors = all(shape.colors[0]);
    for (uint32_t face = 1; face < shape.front_count; ++face) {
      const Floats nearness = at(shape.fronts[face], x, y);
      colors = choose(nearness < entry, all(shape.colors[face]), colors);
      entry = hn::Min(entry, nearness);
    }
    put(tile, i, entry > exit_of(shape, x, y, load(tile.nearness + i)), entry, colors, instance);
  });
}

inline void draw_haze(Canvas& canvas, const Cover& cover, const Haze& haze) {
  const ProjectedSolid& shape = haze.shape;
  const Paint paint = haze.paint;
  const Words own = tint_of(paint);
  for_each_vector(canvas, cover, [&](PixelTile& tile, int32_t i, Floats x, Floats y) HWY_ATTR {
    const Floats entry = entry_of(shape, x, y);
    const Floats exit = exit_of(shape, x, y, all(nothing_near));
    const Floats surface = load(tile.nearness + i);
    const Mask is_met = entry > hn::Max(exit, surface);
    if (is_none(is_met)) return;
    const Words before = load(tile.colors + i);
    const Mask is_floor = hn::RebindMask(floats, hn::TestBit(before, all(floor_bit)));
    Mask is_painted = hn::And(hn::And(is_met, is_floor), surface >= exit);
    Floats nearness = surface;
    if (haze.has_lid) {
      const Mask is_lid = hn::And(is_met, entry == at(shape.fronts[0], x, y));
      is_painted = hn::Or(is_painted, is_lid);
      nearness = hn::IfThenElse(is_lid, entry, surface);
    }
    Words colors = before;
    // From inside, it would tint everything else.
    if (shape.front_count != 0)
      colors = choose(is_met, blended(before, own, all(haze.opacity)) | all(paint.label), before);
    if (!is_none(is_painted))
      colors = choose(is_painted, painted(paint, x, y, nearness) | all(paint.label), colors);
    hn::Store(colors, words, tile.colors + i);
  });
}

inline void draw_water(Canvas& canvas, const Cover& cover, const Haze& water) {
  const ProjectedSolid& shape = water.shape;
  const Paint paint = water.paint;
  for_each_vector(canvas, cover, [&](PixelTile& tile, int32_t i, Floats x, Floats y) HWY_ATTR {
    const Words before = load(tile.colors + i);
    const Mask is_dry = hn::RebindMask(floats, (before & all(0xff00'0000U)) != all(paint.label));
    const Mask is_met =
        hn::And(is_dry, entry_of(shape, x, y) > exit_of(shape, x, y, load(tile.nearness + i)));
    if (is_none(is_met)) return;
    const Words own =
        water.has_lid ? painted(paint, x, y, at(shape.fronts[0], x, y)) : tint_of(paint);
    hn::Store(choose(is_met, blended(before, own, all(water.opacity)) | all(paint.label), before),
              words, tile.colors + i);
  });
}

inline void draw_ellipsoid(Canvas& canvas, const Cover& cover, const Ellipsoid& given,
                           uint32_t instance) {
  const Ellipsoid shape = given;
  const Vec3 eye = shape.eye;
  const float outside = length_squared(eye) - 1;
  for_each_vector(canvas, cover, [&](PixelTile& tile, int32_t i, Floats x, Floats y) HWY_ATTR {
    const Floats ray[3] = {at(shape.ray[0], x, y), at(shape.ray[1], x, y), at(shape.ray[2], x, y)};
    // By the cross product, which stays accurate for a small shape that is far away.
    const Floats miss[3] = {ray[1] * all(eye.z) - ray[2] * all(eye.y),
                            ray[2] * all(eye.x) - ray[0] * all(eye.z),
                            ray[0] * all(eye.y) - ray[1] * all(eye.x)};
    const Floats room = (ray[0] * ray[0] + ray[1] * ray[1] + ray[2] * ray[2]) -
                        (miss[0] * miss[0] + miss[1] * miss[1] + miss[2] * miss[2]);
    const Mask is_met = room > all(0.0F);
    if (is_none(is_met)) return;
    const Floats nearness =
        (hn::Sqrt(hn::Abs(room)) - dot_lanes(floats, ray, eye)) * all(1 / outside);
    const Floats facing = all(dot(eye, shape.sun)) + dot_lanes(floats, ray, shape.sun) / nearness;
    const Floats light = all(256.0F) - all(128 * shape.shadow) * (all(1.0F) - facing);
    const Words scale = hn::Min(rounded(light) & all(0xffffU), all(256U));
    put(tile, i, hn::And(is_met, nearness > load(tile.nearness + i)), nearness,
        tinted(all(shape.color), scale, scale, scale) | all(shape.label), instance);
  });
}

}  // namespace fpssim::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
