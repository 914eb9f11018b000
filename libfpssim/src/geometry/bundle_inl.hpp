// Part of kernels.cpp: a bundle's way through the tree. The pyramid that holds its rays picks the
// triangles, and each of those is tried with a ray in every lane. Keys hold depths along its axis.

HWY_BEFORE_NAMESPACE();
namespace fpssim::HWY_NAMESPACE {

constexpr hn::CappedTag<float, RayBundle::lane_multiple> ray_floats;
constexpr hn::CappedTag<uint32_t, RayBundle::lane_multiple> ray_words;
using RayFloats = decltype(hn::Zero(ray_floats));
constexpr uint32_t ray_lanes = hn::MaxLanes(ray_floats);

HWY_INLINE RayFloats for_rays(float value) { return hn::Set(ray_floats, value); }

// The pyramid, and the fields of a PreparedRay for each ray.
struct Beam {
  alignas(64) float entry_scale[3][RayBundle::capacity];
  alignas(64) float exit_scale[3][RayBundle::capacity];
  alignas(64) float shear[2][RayBundle::capacity];
  std::array<uint32_t, 3> axes;  // x, y and z of the sheared frame
  Vec3 origin;
  float sign;  // of the directions along z
  float least_slope[2];
  float most_slope[2];
  float margin;
  uint32_t mask;
  uint32_t place_bits;
  const BvhNode* nodes;
};

HWY_INLINE void prepare(Beam& beam, const RayBundle& rays) {
  const auto direction = [&](uint32_t axis, uint32_t i)
                             HWY_ATTR { return hn::Load(ray_floats, rays.directions[axis] + i); };
  for (uint32_t side = 0; side < 2; ++side) {
    RayFloats least = for_rays(unlimited);
    RayFloats most = for_rays(-unlimited);
    for (uint32_t i = 0; i < rays.count; i += ray_lanes) {
      const RayFloats shear = hn::Div(direction(beam.axes[side], i), direction(beam.axes[2], i));
      hn::Store(shear, ray_floats, beam.shear[side] + i);
      least = hn::Min(least, hn::Mul(shear, for_rays(beam.sign)));
      most = hn::Max(most, hn::Mul(shear, for_rays(beam.sign)));
    }
    beam.least_slope[side] = hn::GetLane(hn::MinOfLanes(ray_floats, least)) - 16 * ray_slack;
    beam.most_slope[side] = hn::GetLane(hn::MaxOfLanes(ray_floats, most)) + 16 * ray_slack;
  }
  for (uint32_t axis = 0; axis < 3; ++axis) {
    for (uint32_t i = 0; i < rays.count; i += ray_lanes) {
      const RayFloats along = direction(axis, i);
      const RayFloats scale =
          hn::Div(for_rays(1), hn::CopySign(hn::Max(hn::Abs(along), for_rays(1e-20F)), along));
      hn::Store(hn::Mul(scale, for_rays(1 - ray_slack)), ray_floats, beam.entry_scale[axis] + i);
      hn::Store(hn::Mul(scale, for_rays(1 + ray_slack)), ray_floats, beam.exit_scale[axis] + i);
    }
  }
}

// For a vector of boxes, whose ends on an axis `ends_on` gives. Sets the depths where they begin.
template <class EndsOn>
HWY_INLINE Mask misses(const Beam& beam, float depth, EndsOn ends_on, Floats& near) {
  Floats low[3];
  Floats high[3];
  for (size_t i = 0; i < 3; ++i) {
    const uint32_t axis = beam.axes[i];
    ends_on(axis, low[i], high[i]);
    low[i] = hn::Sub(low[i], all(beam.origin[axis] + beam.margin));
    high[i] = hn::Sub(high[i], all(beam.origin[axis] - beam.margin));
  }
  near = hn::Max(beam.sign > 0 ? low[2] : hn::Neg(high[2]), all(0.0F));
  const Floats far = hn::Min(beam.sign > 0 ? high[2] : hn::Neg(low[2]), all(depth));
  Mask missed = hn::Gt(near, far);
  for (size_t side = 0; side < 2; ++side) {
    const Floats least = all(beam.least_slope[side]);
    const Floats most = all(beam.most_slope[side]);
    const Floats from = hn::Min(hn::Mul(least, near), hn::Mul(least, far));
    const Floats to = hn::Max(hn::Mul(most, near), hn::Mul(most, far));
    missed = hn::Or(missed, hn::Or(hn::Gt(from, high[side]), hn::Lt(to, low[side])));
  }
  return missed;
}

// A key names the child by its place, so that its box can be tried again when its turn comes.
HWY_INLINE Words child_keys(const BvhNode& node, size_t lane, const Beam& beam, float depth) {
  const auto ends_on = [&](uint32_t axis, Floats& low, Floats& high) HWY_ATTR {
    low = load(node.planes[axis] + lane);
    high = load(node.planes[axis] + node_width + lane);
  };
  Floats near;
  const Mask missed = misses(beam, depth, ends_on, near);
  const auto first_place = static_cast<uint32_t>((&node - beam.nodes) * node_width + lane);
  return keys_of(hn::Iota(words, first_place), near,
                 hn::Or(missed, outside_mask(node.layers + lane, beam.mask)), beam.place_bits);
}

HWY_INLINE void slab_test(const Beam& beam, uint32_t i, const Bounds& box, RayFloats& entry,
                          RayFloats& exit) {
  for (int axis = 0; axis < 3; ++axis) {
    const RayFloats early = hn::Load(ray_floats, beam.entry_scale[axis] + i);
    const RayFloats late = hn::Load(ray_floats, beam.exit_scale[axis] + i);
    const RayFloats low = for_rays(box.low[axis]);
    const RayFloats high = for_rays(box.high[axis]);
    entry = hn::Max(entry, hn::Min(hn::Mul(low, early), hn::Mul(high, early)));
    exit = hn::Min(exit, hn::Max(hn::Mul(low, late), hn::Mul(high, late)));
  }
}

// A bit for each vector of rays of which any meets the child before its nearest hit so far.
HWY_INLINE uint64_t vectors_entering(const BvhNode& node, uint32_t slot, const Beam& beam,
                                     const RayBundle& rays) {
  const auto corner = [&](uint32_t at) {
    return Vec3{node.planes[0][at], node.planes[1][at], node.planes[2][at]} - beam.origin;
  };
  const Bounds box{corner(slot), corner(slot + node_width)};
  uint64_t vectors = 0;
  for (uint32_t i = 0; i < rays.count; i += ray_lanes) {
    RayFloats entry = for_rays(0);
    RayFloats exit = hn::Load(ray_floats, rays.distances + i);
    slab_test(beam, i, box, entry, exit);
    vectors |= uint64_t{!hn::AllFalse(ray_floats, hn::Le(entry, exit))} << i;
  }
  return vectors;
}

HWY_INLINE uint32_t slots_in_view(const BvhLeaf& leaf, const Beam& beam, float depth) {
  uint32_t slots = 0;
  for (uint32_t lane = 0; lane < leaf_width; lane += lanes) {
    const auto ends_on = [&](uint32_t axis, Floats& low, Floats& high) HWY_ATTR {
      const auto& [a, b, c] = leaf.corners[axis];
      low = hn::Min(hn::Min(load(a + lane), load(b + lane)), load(c + lane));
      high = hn::Max(hn::Max(load(a + lane), load(b + lane)), load(c + lane));
    };
    Floats near;
    const Mask missed = misses(beam, depth, ends_on, near);
    slots |= lane_bits(hn::Not(hn::Or(missed, outside_mask(leaf.layers + lane, beam.mask))))
             << lane;
  }
  return slots;
}

// `crossing_distance` for a vector of rays. A zero may have either sign.
HWY_INLINE RayFloats crossing_distances(const Beam& beam, const RayBundle& rays, uint32_t i,
                                        const Triangle& triangle) {
  const Bounds box = shifted(padded_bounds(triangle), -beam.origin);
  RayFloats entry = for_rays(-3e38F);
  RayFloats exit = for_rays(3e38F);
  slab_test(beam, i, box, entry, exit);
  const auto part = [&](int axis) HWY_ATTR {
    return hn::Mul(for_rays(triangle.normal[axis]),
                   hn::Load(ray_floats, rays.directions[axis] + i));
  };
  const RayFloats rate = hn::Add(hn::Add(part(0), part(1)), part(2));
  const float height = plane_height(beam.origin, triangle);
  const RayFloats distance = height == 0 ? for_rays(0) : hn::Div(for_rays(height), rate);
  return hn::IfThenElse(hn::Le(entry, exit), hn::Min(hn::Max(distance, entry), exit), for_rays(-1));
}

// Which rays of a vector pass through a triangle, ahead or behind.
HWY_INLINE auto crossing_rays(const Beam& beam, uint32_t i, const BvhLeaf& leaf, uint32_t slot) {
  const auto offset = [&](size_t part, size_t corner) HWY_ATTR {
    const uint32_t axis = beam.axes[part];
    return hn::Sub(for_rays(leaf.corners[axis][corner][slot]), for_rays(beam.origin[axis]));
  };
  RayFloats x[3];
  RayFloats y[3];
  for (size_t c = 0; c < 3; ++c) {
    x[c] = hn::Sub(offset(0, c), hn::Mul(hn::Load(ray_floats, beam.shear[0] + i), offset(2, c)));
    y[c] = hn::Sub(offset(1, c), hn::Mul(hn::Load(ray_floats, beam.shear[1] + i), offset(2, c)));
  }
  return surround_origin(ray_floats, x, y);
}

// Returns whether any ray of the vector crosses a triangle. All of `slots` are tried before any is
// followed up, since a branch on each would often be mispredicted.
HWY_INLINE bool improve_hits(RayBundle& rays, uint32_t i, const Beam& beam, const BvhLeaf& leaf,
                             uint32_t slots) {
  decltype(crossing_rays(beam, i, leaf, 0)) crosses[leaf_width];
  uint32_t crossed = 0;
  while (slots != 0) {
    const uint32_t slot = take_lowest(slots);
    crosses[slot] = crossing_rays(beam, i, leaf, slot);
    crossed |= uint32_t{!hn::AllFalse(ray_floats, crosses[slot])} << slot;
  }
  for (uint32_t left = crossed; left != 0;) {
    const uint32_t slot = take_lowest(left);
    const RayFloats distance = crossing_distances(beam, rays, i, triangle_in(leaf, slot));
    const RayFloats best = hn::Load(ray_floats, rays.distances + i);
    const auto id = hn::Set(ray_words, leaf.ids[slot]);
    const auto best_id = hn::Load(ray_words, rays.triangles + i);
    const auto wins_tie =
        hn::And(hn::Eq(distance, best), hn::RebindMask(ray_floats, hn::Lt(id, best_id)));
    const auto is_better = hn::And(hn::And(crosses[slot], hn::Ge(distance, for_rays(0))),
                                   hn::Or(hn::Lt(distance, best), wins_tie));
    hn::Store(hn::IfThenElse(is_better, hn::Abs(distance), best), ray_floats, rays.distances + i);
    hn::Store(hn::IfThenElse(hn::RebindMask(ray_words, is_better), id, best_id), ray_words,
              rays.triangles + i);
  }
  return crossed != 0;
}

// Nothing deeper than this can be any ray's nearest hit.
HWY_INLINE float deepest_hit(const RayBundle& rays, const Beam& beam) {
  RayFloats deepest = for_rays(0);
  for (uint32_t i = 0; i < rays.count; i += ray_lanes) {
    const RayFloats rate = hn::Abs(hn::Load(ray_floats, rays.directions[beam.axes[2]] + i));
    deepest = hn::Max(deepest, hn::Mul(rate, hn::Load(ray_floats, rays.distances + i)));
  }
  return hn::GetLane(hn::MaxOfLanes(ray_floats, deepest)) * (1 + 16 * ray_slack);
}

HWY_FLATTEN inline void cast_bundle(const Bvh& bvh, const Vec3& origin, float margin, uint32_t mask,
                                    RayBundle& rays) {
  Beam beam;
  beam.axes = {(rays.axis + 1) % 3, (rays.axis + 2) % 3, rays.axis};
  beam.origin = origin;
  beam.sign = std::copysign(1.0F, rays.directions[rays.axis][0]);
  beam.margin = margin;
  beam.mask = mask;
  beam.place_bits = std::bit_ceil(static_cast<uint32_t>(bvh.nodes.size() * node_width)) - 1;
  beam.nodes = bvh.nodes.data();
  prepare(beam, rays);
  float depth = deepest_hit(rays, beam);
  uint32_t stack[stack_size];
  uint32_t* top = stack;
  uint32_t key = enter_node(bvh.nodes[index_of(root_link)], beam, depth, top);
  while (key != no_key || take_next(stack, top, depth, beam.place_bits, key)) {
    const uint32_t place = std::exchange(key, no_key) & beam.place_bits;
    const BvhNode& parent = bvh.nodes[place / node_width];
    const uint32_t link = parent.links[place % node_width];
    const uint64_t vectors = vectors_entering(parent, place % node_width, beam, rays);
    if (vectors == 0) continue;
    if (!is_leaf(link)) {
      key = enter_node(bvh.nodes[index_of(link)], beam, depth, top);
      continue;
    }
    const BvhLeaf& leaf = bvh.leaves[index_of(link)];
    bool is_crossed = false;
    const uint32_t slots = slots_in_view(leaf, beam, depth);
    for (uint64_t left = vectors; left != 0; left &= left - 1)
      is_crossed |= improve_hits(rays, std::countr_zero(left), beam, leaf, slots);
    if (is_crossed) depth = deepest_hit(rays, beam);
  }
}

}  // namespace fpssim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
