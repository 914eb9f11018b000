// Part of kernels.cpp: a fan's way through the tree, a bundle at a time.

HWY_BEFORE_NAMESPACE();
namespace fpssim::HWY_NAMESPACE {

// A node on the way down, and how its children look from the origin.
struct Visit {
  alignas(64) float least[2][node_width];
  alignas(64) float most[2][node_width];
  alignas(64) float gaps[node_width];     // from the origin to each box
  alignas(64) uint32_t keys[node_width];  // the bits of the gap, the lowest replaced by the slot
  const BvhNode* node;
  uint32_t next;  // the key of the child whose turn it is
};

// The key of a child that no ray meets, which is above that of any gap.
constexpr uint32_t unseen = 0x7fff'fff0;

// The least that is `from` or more: subtracting wraps the smaller ones round to the top.
HWY_INLINE uint32_t least_key(const Visit& visit, uint32_t from) {
  auto least = hn::Set(wide_words, unseen - from);
  for (uint32_t lane = 0; lane < node_width; lane += wide_lanes) {
    const auto keys = hn::Load(wide_words, visit.keys + lane);
    least = hn::Min(least, hn::Sub(keys, hn::Set(wide_words, from)));
  }
  return hn::GetLane(hn::MinOfLanes(wide_words, least)) + from;
}

HWY_INLINE void begin_visit(Visit& visit, const BvhNode& node, const Bundle& bundle) {
  visit.node = &node;
  for (uint32_t lane = 0; lane < node_width; lane += wide_lanes) {
    WideFloats low[3];
    WideFloats high[3];
    WideFloats gap[3];
    for (size_t i = 0; i < 3; ++i) {
      const uint32_t axis = bundle.axes[i];
      const float* planes = node.planes[axis] + lane;
      low[i] = hn::Sub(load_wide(planes), wide(bundle.origin[axis] + bundle.margin));
      high[i] = hn::Sub(load_wide(planes + node_width), wide(bundle.origin[axis] - bundle.margin));
      gap[i] = hn::Max(low[i], hn::Min(high[i], wide(0)));
      gap[i] = hn::Mul(gap[i], gap[i]);
    }
    const Outlines<hn::DFromV<WideFloats>> outlines(low, high, bundle.sign);
    for (size_t side = 0; side < 2; ++side) {
      store_wide(outlines.least[side], visit.least[side] + lane);
      store_wide(outlines.most[side], visit.most[side] + lane);
    }
    const WideFloats gaps = hn::Sqrt(hn::Add(hn::Add(gap[0], gap[1]), gap[2]));
    store_wide(gaps, visit.gaps + lane);
    const auto layers =
        hn::And(hn::Load(wide_words, node.layers + lane), hn::Set(wide_words, bundle.mask));
    const auto is_seen = hn::AndNot(hn::Eq(layers, hn::Zero(wide_words)),
                                    hn::RebindMask(wide_words, outlines.overlap(bundle.whole)));
    const auto key =
        hn::Or(hn::And(hn::BitCast(wide_words, gaps), hn::Set(wide_words, ~(node_width - 1))),
               hn::Iota(wide_words, lane));
    hn::Store(hn::IfThenElse(is_seen, key, hn::Set(wide_words, unseen)), wide_words,
              visit.keys + lane);
  }
  visit.next = least_key(visit, 0);
}

// A byte of ones for each group with a ray that may meet the child before its nearest hit so far.
HWY_INLINE uint64_t groups_meeting(const Visit& visit, uint32_t slot, const Bundle& bundle,
                                   const Fan& fan) {
  uint64_t groups = 0;
  for (uint32_t i = 0; i < fan.count; i += wide_lanes) {
    WideMask meets = hn::Ge(load_wide(bundle.reach + i), wide(visit.gaps[slot]));
    for (size_t side = 0; side < 2; ++side) {
      const WideFloats slope = load_wide(fan.slopes[side] + i);
      meets = hn::And(meets, hn::Ge(slope, wide(visit.least[side][slot])));
      meets = hn::And(meets, hn::Le(slope, wide(visit.most[side][slot])));
    }
    groups |= uint64_t{!hn::AllFalse(wide_floats, meets)} << (i / fan_group * leaf_width);
  }
  return groups * 0xff;
}

// Children are taken nearest first.
HWY_INLINE void cast_bundle(const Bvh& bvh, Fan& fan, Bundle& bundle, float max_distance) {
  const uint32_t last_useful_key =
      std::bit_cast<uint32_t>(std::fabs(max_distance)) | (node_width - 1);
  Visit path[bvh_max_depth];
  Visit* visit = path;
  begin_visit(*visit, bvh.nodes[index_of(root_link)], bundle);
  for (;;) {
    const uint32_t key = visit->next;
    if (key > last_useful_key) {
      if (visit == path) return;
      --visit;
      continue;
    }
    visit->next = least_key(*visit, key + 1);
    const uint32_t slot = key % node_width;
    const uint64_t groups = groups_meeting(*visit, slot, bundle, fan);
    if (groups == 0) continue;
    const uint32_t link = visit->node->links[slot];
    if (is_leaf(link)) {
      improve_hits(fan, bundle, bvh.leaves[index_of(link)], groups);
    } else {
      begin_visit(*++visit, bvh.nodes[index_of(link)], bundle);
    }
  }
}

HWY_FLATTEN inline void cast_fan(const Bvh& bvh, const Vec3& origin, float margin,
                                 std::span<const Vec3> directions, float max_distance,
                                 uint32_t mask, RayHit* out) {
  Fan fan;
  fill_fan(fan, directions, max_distance);
  Bundle bundle;
  bundle.origin = {origin.x, origin.y, origin.z};
  bundle.margin = margin;
  bundle.mask = mask;
  for (uint64_t left = UINT64_MAX >> (64 - directions.size()); left != 0;) {
    left &= ~gather_bundle(bundle, fan, fan.faces[std::countr_zero(left)]);
    cast_bundle(bvh, fan, bundle, max_distance);
    for (uint32_t i = 0; i < fan.count; i += wide_lanes) {
      const WideFloats reach = load_wide(bundle.reach + i);
      store_wide(hn::IfThenElse(hn::Lt(reach, wide(0)), load_wide(fan.distances + i), reach),
                 fan.distances + i);
    }
  }
  write_hits(fan, {out, directions.size()});
}

}  // namespace fpssim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
