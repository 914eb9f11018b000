// Part of kernels.cpp: a bundle's hits on the triangles of one leaf.

HWY_BEFORE_NAMESPACE();
namespace fpssim::HWY_NAMESPACE {

// A leaf's triangles, from the origin.
struct NearLeaf {
  alignas(64) float corners[3][3][leaf_width];  // by the bundle's axes
  float low[3][leaf_width];                     // of the padded boxes, by the level's axes
  float high[3][leaf_width];
  float heights[leaf_width];
};

// Sets the corners. Returns a byte for each group, with a bit for each triangle in its window.
HWY_INLINE uint64_t pairs_in_view(NearLeaf& near, const BvhLeaf& leaf, const Bundle& bundle,
                                  uint32_t count) {
  uint64_t pairs = 0;
  for (uint32_t lane = 0; lane < leaf_width; lane += lanes) {
    Floats low[3];
    Floats high[3];
    for (size_t i = 0; i < 3; ++i) {
      const uint32_t axis = bundle.axes[i];
      Floats offsets[3];
      for (size_t c = 0; c < 3; ++c) {
        offsets[c] = hn::Sub(load(leaf.corners[axis][c] + lane), all(bundle.origin[axis]));
        hn::Store(offsets[c], floats, near.corners[i][c] + lane);
      }
      low[i] = hn::Sub(hn::Min(hn::Min(offsets[0], offsets[1]), offsets[2]), all(bundle.margin));
      high[i] = hn::Add(hn::Max(hn::Max(offsets[0], offsets[1]), offsets[2]), all(bundle.margin));
    }
    Outlines<hn::DFromV<Floats>> outlines(low, high, bundle.sign);
    outlines.is_ahead =
        hn::AndNot(outside_mask(leaf.layers + lane, bundle.mask), outlines.is_ahead);
    for (uint32_t group = 0; group < count / fan_group; ++group)
      pairs |= uint64_t{lane_bits(outlines.overlap(bundle.groups[group]))}
               << (group * leaf_width + lane);
  }
  return pairs;
}

HWY_INLINE void store_placings(NearLeaf& near, const BvhLeaf& leaf, const Bundle& bundle) {
  for (uint32_t lane = 0; lane < leaf_width; lane += lanes) {
    const Placing<Floats> placing = placing_of(leaf, lane, bundle.origin);
    for (size_t axis = 0; axis < 3; ++axis) {
      hn::Store(placing.low[axis], floats, near.low[axis] + lane);
      hn::Store(placing.high[axis], floats, near.high[axis] + lane);
    }
    hn::Store(placing.height, floats, near.heights + lane);
  }
}

HWY_INLINE WideMask crossing_rays(const Fan& fan, uint32_t i, const NearLeaf& near, uint32_t slot) {
  WideFloats x[3];
  WideFloats y[3];
  for (size_t c = 0; c < 3; ++c) {
    const WideFloats z = wide(near.corners[2][c][slot]);
    x[c] = hn::Sub(wide(near.corners[0][c][slot]), hn::Mul(load_wide(fan.shear[0] + i), z));
    y[c] = hn::Sub(wide(near.corners[1][c][slot]), hn::Mul(load_wide(fan.shear[1] + i), z));
  }
  return surround_origin(x, y);
}

HWY_INLINE void keep_nearer_hits(Fan& fan, Bundle& bundle, uint32_t i, WideMask crosses,
                                 const BvhLeaf& leaf, const NearLeaf& near, uint32_t slot) {
  Course<WideFloats> course{};
  Placing<WideFloats> placing{};
  for (size_t axis = 0; axis < 3; ++axis) {
    course.direction[axis] = load_wide(fan.directions[axis] + i);
    course.entry_scale[axis] = load_wide(fan.entry_scale[axis] + i);
    course.exit_scale[axis] = load_wide(fan.exit_scale[axis] + i);
    placing.low[axis] = wide(near.low[axis][slot]);
    placing.high[axis] = wide(near.high[axis][slot]);
    placing.normal[axis] = wide(leaf.normals[axis][slot]);
  }
  placing.height = wide(near.heights[slot]);
  WideFloats distance;
  const WideMask hits = hn::And(crosses, is_hit(course, placing, distance));

  const WideFloats best = load_wide(bundle.reach + i);
  const auto id = hn::Set(wide_words, leaf.ids[slot]);
  const auto best_id = hn::Load(wide_words, fan.triangles + i);
  const WideMask wins_tie =
      hn::And(hn::Eq(distance, best), hn::RebindMask(wide_floats, hn::Lt(id, best_id)));
  const WideMask is_better = hn::And(hits, hn::Or(hn::Lt(distance, best), wins_tie));
  store_wide(hn::IfThenElse(is_better, distance, best), bundle.reach + i);
  hn::Store(hn::IfThenElse(hn::RebindMask(wide_words, is_better), id, best_id), wide_words,
            fan.triangles + i);
}

// `groups` has a byte of ones for each group to try. All pairs of a group and a triangle are tried
// before any is followed up, since a branch on each would often be mispredicted.
HWY_INLINE void improve_hits(Fan& fan, Bundle& bundle, const BvhLeaf& leaf, uint64_t groups) {
  NearLeaf near;
  uint64_t pairs = groups & pairs_in_view(near, leaf, bundle, fan.count);
  store_placings(near, leaf, bundle);
  constexpr uint32_t most = leaf_width * fan_capacity / wide_lanes;
  WideMask crossings[most];
  uint32_t first_rays[most];
  uint32_t slots[most];
  size_t count = 0;
  for (; pairs != 0; pairs &= pairs - 1) {
    const auto pair = static_cast<uint32_t>(std::countr_zero(pairs));
    const uint32_t slot = pair % leaf_width;
    for (uint32_t lane = 0; lane < fan_group; lane += wide_lanes) {
      const uint32_t i = pair / leaf_width * fan_group + lane;
      const WideMask rays = crossing_rays(fan, i, near, slot);
      crossings[count] = rays;
      first_rays[count] = i;
      slots[count] = slot;
      count += hn::AllFalse(wide_floats, rays) ? 0 : 1;
    }
  }
  for (size_t i = 0; i < count; ++i)
    keep_nearer_hits(fan, bundle, first_rays[i], crossings[i], leaf, near, slots[i]);
}

}  // namespace fpssim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
