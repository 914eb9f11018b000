// Part of kernels.cpp: a ray's way through the tree.
//
// A child that the ray enters is known by a key: the bits of the distance at which it does, with
// the lowest replaced by the link. Such keys order as their distances do, so one vector minimum
// finds the nearest child and where it is, with no branch to mispredict.

HWY_BEFORE_NAMESPACE();
namespace fpssim::HWY_NAMESPACE {

constexpr uint32_t no_key = UINT32_MAX;

struct Probe {
  PreparedRay ray;
  uint32_t mask;
  uint32_t link_bits;
  std::array<size_t, 3> near_planes;  // by axis, where in a node those that face the ray begin
};

HWY_INLINE size_t near_planes(float direction) { return std::signbit(direction) ? node_width : 0; }

HWY_INLINE Floats distances_to(const float* planes, float origin, float scale) {
  return hn::Mul(hn::Sub(load(planes), all(origin)), all(scale));
}

HWY_INLINE Words keys_of(Words links, Floats entry, Mask missed, uint32_t link_bits) {
  const Words distance = hn::And(hn::BitCast(words, entry), all(INT32_MAX & ~link_bits));
  return hn::Or(hn::Or(distance, links), ones_where(missed));
}

HWY_INLINE Words child_keys(const BvhNode& node, size_t lane, const Probe& probe, float reach) {
  const PreparedRay& ray = probe.ray;
  Floats entries[3];
  Floats exits[3];
  for (int axis = 0; axis < 3; ++axis) {
    const float* planes = node.planes[axis] + lane;
    const size_t near = probe.near_planes[axis];
    entries[axis] = distances_to(planes + near, ray.origin[axis], ray.entry_scale[axis]);
    exits[axis] =
        distances_to(planes + (near ^ node_width), ray.origin[axis], ray.exit_scale[axis]);
  }
  // Targets differ in the sign that these give to zero, which neither use below can see.
  const Floats entry = hn::Max(hn::Max(entries[0], all(0.0F)), hn::Max(entries[1], entries[2]));
  const Floats exit = hn::Min(hn::Min(exits[0], all(reach)), hn::Min(exits[1], exits[2]));
  const Words links =
      hn::Or(load(node.links + lane), ones_where(outside_mask(node.layers + lane, probe.mask)));
  return keys_of(links, entry, hn::Gt(entry, exit), probe.link_bits);
}

// Returns the key of the nearest child, or `no_key`, and pushes those of the others. The second
// nearest goes on top; to sort the rest would cost more than it saves.
HWY_INLINE uint32_t enter_node(const BvhNode& node, const Probe& probe, float reach,
                               uint32_t*& top) {
  Words keys[node_width / lanes];
  for (uint32_t lane = 0; lane < node_width; lane += lanes) {
    keys[lane / lanes] = child_keys(node, lane, probe, reach);
  }
  Words nearest = keys[0];
  for (size_t part = 1; part < std::size(keys); ++part) nearest = hn::Min(nearest, keys[part]);
  if (hn::AllTrue(words, hn::Eq(nearest, all(no_key)))) return no_key;
  nearest = hn::MinOfLanes(words, nearest);
  const uint32_t key = hn::GetLane(nearest);
  // This spares the caller a second test, which would come late.
  if (key == no_key) __builtin_unreachable();
  // Subtracting wraps the nearest round to the top.
  const Words past_nearest = hn::Add(nearest, all(1U));
  Words least = hn::Sub(all(no_key), past_nearest);
  for (const Words& part : keys) least = hn::Min(least, hn::Sub(part, past_nearest));
  const Words second = hn::Add(hn::MinOfLanes(words, least), past_nearest);
  // As a signed number `no_key` is the least of all, so it is never pushed.
  for (const Words& part : keys)
    top = append(top, part, hn::And(signed_less(nearest, part), signed_less(second, part)));
  *top = hn::GetLane(second);
  top += *top != no_key ? 1 : 0;
  return key;
}

HWY_INLINE Floats corner_offsets(const BvhLeaf& leaf, int corner, uint32_t lane,
                                 const PreparedRay& ray, uint32_t axis) {
  return hn::Sub(load(leaf.corners[axis][corner] + lane), all(ray.origin[axis]));
}

HWY_INLINE Mask line_crosses(const PreparedRay& ray, const BvhLeaf& leaf, uint32_t lane) {
  Floats x[3];
  Floats y[3];
  for (int c = 0; c < 3; ++c) {
    const Floats z = corner_offsets(leaf, c, lane, ray, ray.z_axis);
    x[c] = hn::Sub(corner_offsets(leaf, c, lane, ray, ray.x_axis), hn::Mul(all(ray.x_shear), z));
    y[c] = hn::Sub(corner_offsets(leaf, c, lane, ray, ray.y_axis), hn::Mul(all(ray.y_shear), z));
  }
  return surround_origin(x, y);
}

// These order as hits do: by distance, and then by id.
HWY_INLINE uint64_t rank_of(uint32_t distance_bits, uint32_t id) {
  return uint64_t{distance_bits} << 32U | id;
}

HWY_INLINE void improve_hit(RayHit& best, const BvhLeaf& leaf, const Probe& probe) {
  const PreparedRay& ray = probe.ray;
  for (uint32_t lane = 0; lane < leaf_width; lane += lanes) {
    const Mask ignored = outside_mask(leaf.layers + lane, probe.mask);
    uint32_t crossed = lane_bits(hn::AndNot(ignored, line_crosses(ray, leaf, lane)));
    if (crossed == 0) continue;
    // Going on with every lane takes no longer than with one, and has no branch.
    Course<Floats> course{};
    for (int axis = 0; axis < 3; ++axis) {
      course.direction[axis] = all(ray.direction[axis]);
      course.entry_scale[axis] = all(ray.entry_scale[axis]);
      course.exit_scale[axis] = all(ray.exit_scale[axis]);
    }
    Floats distance;
    const Mask hits = is_hit(course, placing_of(leaf, lane, ray.origin), distance);
    uint32_t distances[lanes];
    hn::StoreU(hn::Or(hn::BitCast(words, distance), ones_where(hn::Not(hits))), words, distances);
    uint64_t least = rank_of(std::bit_cast<uint32_t>(best.distance), best.triangle);
    while (crossed != 0) {
      const uint32_t slot = take_lowest(crossed);
      least = std::min(least, rank_of(distances[slot], leaf.ids[lane + slot]));
    }
    best = {std::bit_cast<float>(static_cast<uint32_t>(least >> 32U)),
            static_cast<uint32_t>(least)};
  }
}

// Pops the next child that is within reach. One entered at that very distance may hold a lower id.
HWY_INLINE bool take_next(const uint32_t* stack, uint32_t*& top, float reach, uint32_t link_bits,
                          uint32_t& key) {
  const uint32_t last_useful_key = std::bit_cast<uint32_t>(reach) | link_bits;
  do {
    if (top == stack) return false;
    key = *--top;
  } while (key > last_useful_key);
  return true;
}

template <bool stop_at_first>
HWY_FLATTEN RayHit cast(const Bvh& bvh, const Vec3& origin, const Vec3& direction,
                        float max_distance, uint32_t mask) {
  const BvhNode* const nodes = bvh.nodes.data();
  const BvhLeaf* const leaves = bvh.leaves.data();
  const Probe probe{make_ray(origin, direction),
                    mask,
                    bvh.link_bits,
                    {near_planes(direction.x), near_planes(direction.y), near_planes(direction.z)}};
  RayHit best{std::fabs(max_distance), no_triangle};
  uint32_t stack[stack_size];
  uint32_t* top = stack;
  // Outside the loop, the root need not wait for what only triangles need.
  uint32_t key = enter_node(nodes[index_of(root_link)], probe, max_distance, top);
  if (key == no_key) return best;
  for (;;) {
    const size_t index = index_of(key & probe.link_bits);
    if (is_leaf(key)) {
      improve_hit(best, leaves[index], probe);
      if (stop_at_first && best.triangle != no_triangle) return best;
    } else {
      key = enter_node(nodes[index], probe, best.distance, top);
      if (key != no_key) continue;
    }
    if (!take_next(stack, top, best.distance, probe.link_bits, key)) return best;
  }
}

}  // namespace fpssim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
