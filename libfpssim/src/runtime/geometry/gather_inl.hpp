// Part of kernels.cpp: the triangles near a box.

HWY_BEFORE_NAMESPACE();
namespace fpssim::HWY_NAMESPACE {

HWY_INLINE Mask spans_overlap(Floats low, Floats high, const Bounds& box, int axis) {
  return hn::And(hn::Le(low, all(box.high[axis])), hn::Ge(high, all(box.low[axis])));
}

HWY_INLINE Mask overlap_on(int axis, const BvhNode& node, uint32_t lane, const Bounds& box) {
  const float* planes = node.planes[axis] + lane;
  return spans_overlap(load(planes), load(planes + node_width), box, axis);
}

HWY_INLINE Mask overlap_on(int axis, const BvhLeaf& leaf, uint32_t lane, const Bounds& box) {
  const Floats a = load(leaf.corners[axis][0] + lane);
  const Floats b = load(leaf.corners[axis][1] + lane);
  const Floats c = load(leaf.corners[axis][2] + lane);
  return spans_overlap(hn::Min(hn::Min(a, b), c), hn::Max(hn::Max(a, b), c), box, axis);
}

template <class NodeOrLeaf>
HWY_INLINE uint32_t overlapping_slots(const NodeOrLeaf& block, const Bounds& box, uint32_t mask) {
  uint32_t slots = 0;
  for (uint32_t lane = 0; lane < std::size(block.layers); lane += lanes) {
    const Mask in_plan = hn::And(overlap_on(0, block, lane, box), overlap_on(1, block, lane, box));
    const Mask in_box = hn::And(in_plan, overlap_on(2, block, lane, box));
    slots |= lane_bits(hn::AndNot(outside_mask(block.layers + lane, mask), in_box)) << lane;
  }
  return slots;
}

// Those whose planes pass through the box, or within rounding of it.
HWY_INLINE uint32_t crossing_slots(const BvhLeaf& leaf, const Bounds& box) {
  const Vec3 middle = centre(box);
  const Vec3 half = extent(box) * 0.5F;
  uint32_t slots = 0;
  for (uint32_t lane = 0; lane < leaf_width; lane += lanes) {
    Floats height = all(0.0F);
    Floats reach = height;
    for (int axis = 0; axis < 3; ++axis) {
      const Floats normal = load(leaf.normals[axis] + lane);
      const Floats offset = hn::Sub(all(middle[axis]), load(leaf.corners[axis][0] + lane));
      const Floats span = hn::Add(all(half[axis]), hn::Mul(hn::Abs(offset), all(ray_slack)));
      height = hn::Add(height, hn::Mul(normal, offset));
      reach = hn::Add(reach, hn::Mul(hn::Abs(normal), span));
    }
    slots |= lane_bits(hn::Le(hn::Abs(height), reach)) << lane;
  }
  return slots;
}

template <bool only_crossing>
uint32_t collect(const Bvh& bvh, const Bounds& box, uint32_t mask, uint32_t* out) {
  uint32_t stack[stack_size];
  uint32_t* top = stack;
  uint32_t count = 0;
  for (*top++ = root_link; top != stack;) {
    const uint32_t link = *--top;
    if (is_leaf(link)) {
      const BvhLeaf& leaf = bvh.leaves[index_of(link)];
      uint32_t slots = overlapping_slots(leaf, box, mask);
      if (only_crossing && slots != 0) slots &= crossing_slots(leaf, box);
      while (slots != 0) out[count++] = leaf.ids[take_lowest(slots)];
    } else {
      const BvhNode& node = bvh.nodes[index_of(link)];
      uint32_t slots = overlapping_slots(node, box, mask);
      while (slots != 0) *top++ = node.links[take_lowest(slots)];
    }
  }
  return count;
}

// An id's place is the number of smaller ones. That is quadratic, but no branch depends on an id.
inline void sort_few(uint32_t* ids, uint32_t count) {
  alignas(64) uint32_t unsorted[few_ids + lanes];
  alignas(64) uint32_t places[few_ids + lanes];
  std::memcpy(unsorted, ids, count * sizeof(uint32_t));
  hn::StoreU(hn::Zero(words), words, unsorted + count);
  for (uint32_t first = 0; first < count; first += lanes) {
    const Words these = load(unsorted + first);
    Words smaller = hn::Zero(words);
    for (uint32_t other = 0; other < count; ++other) {
      smaller = hn::Sub(smaller, ones_where(signed_less(all(ids[other]), these)));
    }
    hn::Store(smaller, words, places + first);
  }
  for (uint32_t index = 0; index < count; ++index) ids[places[index]] = unsorted[index];
}

}  // namespace fpssim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
