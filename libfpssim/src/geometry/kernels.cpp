#include "geometry/kernels.hpp"

#include <algorithm>
#include <bit>

// The scalar fallback is wanted even where a vector target is always there. SVE has nothing to add
// at eight lanes, and emulators would pick it in place of NEON.
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fpssim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, bvh_width>;
using Floats = hn::Vec<FloatTag>;
using Mask = hn::Mask<FloatTag>;
constexpr FloatTag floats;
constexpr hn::RebindToUnsigned<FloatTag> words;
constexpr uint32_t lanes = hn::MaxLanes(floats);
constexpr uint32_t stack_size = bvh_max_depth * bvh_width;

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }
HWY_INLINE Floats load(const float* values) { return hn::Load(floats, values); }

// One bit for each lane that passes and is in a layer of `mask`.
HWY_INLINE uint32_t slot_bits(Mask passes, const uint32_t* layers, uint32_t mask) {
  const auto shared = hn::And(hn::Load(words, layers), hn::Set(words, mask));
  const Mask excluded = hn::RebindMask(floats, hn::Eq(shared, hn::Zero(words)));
  uint8_t bits[8] = {};
  hn::StoreMaskBits(floats, hn::AndNot(excluded, passes), bits);
  return bits[0];
}

HWY_INLINE uint32_t take_slot(uint32_t& slots) {
  const auto slot = static_cast<uint32_t>(std::countr_zero(slots));
  slots &= slots - 1;
  return slot;
}

HWY_INLINE uint32_t entered_children(const BvhNode& node, const Ray& ray, float reach,
                                     uint32_t mask, float* entries) {
  uint32_t slots = 0;
  for (uint32_t lane = 0; lane < bvh_width; lane += lanes) {
    Floats entry = all(0);
    Floats exit = all(reach);
    for (int axis = 0; axis < 3; ++axis) {
      const uint32_t near = std::signbit(ray.entry_scale[axis]) ? 1 : 0;
      const Floats origin = all(ray.origin[axis]);
      const Floats to_near = hn::Sub(load(node.planes[axis][near] + lane), origin);
      const Floats to_far = hn::Sub(load(node.planes[axis][near ^ 1U] + lane), origin);
      entry = hn::Max(entry, hn::Mul(to_near, all(ray.entry_scale[axis])));
      exit = hn::Min(exit, hn::Mul(to_far, all(ray.exit_scale[axis])));
    }
    hn::Store(entry, floats, entries + lane);
    slots |= slot_bits(hn::Le(entry, exit), node.layers + lane, mask) << lane;
  }
  return slots;
}

HWY_INLINE uint32_t crossed_triangles(const BvhLeaf& leaf, const Ray& ray, uint32_t mask) {
  uint32_t slots = 0;
  for (uint32_t lane = 0; lane < bvh_width; lane += lanes) {
    Floats x[3];
    Floats y[3];
    for (int c = 0; c < 3; ++c) {
      const Floats z =
          hn::Sub(load(leaf.corners[ray.z_axis][c] + lane), all(ray.origin[ray.z_axis]));
      x[c] = hn::Sub(load(leaf.corners[ray.x_axis][c] + lane), all(ray.origin[ray.x_axis]));
      y[c] = hn::Sub(load(leaf.corners[ray.y_axis][c] + lane), all(ray.origin[ray.y_axis]));
      x[c] = hn::Sub(x[c], hn::Mul(all(ray.x_shear), z));
      y[c] = hn::Sub(y[c], hn::Mul(all(ray.y_shear), z));
    }
    Mask left = hn::FirstN(floats, 0);
    Mask right = left;
    for (int from = 0; from < 3; ++from) {
      const int to = (from + 1) % 3;
      left = hn::Or(left, hn::Lt(hn::Mul(x[from], y[to]), hn::Mul(y[from], x[to])));
      right = hn::Or(right, hn::Gt(hn::Mul(x[from], y[to]), hn::Mul(y[from], x[to])));
    }
    slots |= slot_bits(hn::Xor(left, right), leaf.layers + lane, mask) << lane;
  }
  return slots;
}

template <bool stop_at_first>
RayHit cast(const Bvh& bvh, Vec3 origin, Vec3 direction, float max_distance, uint32_t mask) {
  struct Pending {
    float entry;
    uint32_t child;
  };
  const Ray ray = make_ray(origin, direction);
  RayHit best{max_distance, no_triangle};
  Pending stack[stack_size];
  Pending* top = stack;
  *top++ = {0, 0};
  while (top != stack) {
    const Pending next = *--top;
    if (next.entry > best.distance) continue;
    if ((next.child & bvh_leaf_flag) != 0) {
      const BvhLeaf& leaf = bvh.leaves[next.child ^ bvh_leaf_flag];
      for (uint32_t slots = crossed_triangles(leaf, ray, mask); slots != 0;) {
        const uint32_t slot = take_slot(slots);
        const RayHit hit{crossing_distance(ray, triangle_in(leaf, slot)), leaf.ids[slot]};
        if (!(hit.distance >= 0 && hit.distance <= best.distance)) continue;
        if (stop_at_first) return hit;
        if (hit.distance < best.distance || hit.triangle < best.triangle) best = hit;
      }
      continue;
    }
    const BvhNode& node = bvh.nodes[next.child];
    alignas(32) float entries[bvh_width];
    Pending* const base = top;
    for (uint32_t slots = entered_children(node, ray, best.distance, mask, entries); slots != 0;) {
      const uint32_t slot = take_slot(slots);
      Pending* place = top++;
      for (; place != base && place[-1].entry < entries[slot]; --place) *place = place[-1];
      *place = {entries[slot], node.children[slot]};
    }
  }
  return best;
}

HWY_INLINE Mask spans_overlap(Floats low, Floats high, const Bounds& box, int axis) {
  return hn::And(hn::Le(low, all(box.high[axis])), hn::Ge(high, all(box.low[axis])));
}

HWY_INLINE Mask overlap_on(int axis, const BvhNode& node, uint32_t lane, const Bounds& box) {
  return spans_overlap(load(node.planes[axis][0] + lane), load(node.planes[axis][1] + lane), box,
                       axis);
}

HWY_INLINE Mask overlap_on(int axis, const BvhLeaf& leaf, uint32_t lane, const Bounds& box) {
  const Floats a = load(leaf.corners[axis][0] + lane);
  const Floats b = load(leaf.corners[axis][1] + lane);
  const Floats c = load(leaf.corners[axis][2] + lane);
  return spans_overlap(hn::Min(hn::Min(a, b), c), hn::Max(hn::Max(a, b), c), box, axis);
}

template <class Block>
HWY_INLINE uint32_t overlapping_slots(const Block& block, const Bounds& box, uint32_t mask) {
  uint32_t slots = 0;
  for (uint32_t lane = 0; lane < bvh_width; lane += lanes) {
    const Mask level = hn::And(overlap_on(0, block, lane, box), overlap_on(1, block, lane, box));
    const Mask inside = hn::And(level, overlap_on(2, block, lane, box));
    slots |= slot_bits(inside, block.layers + lane, mask) << lane;
  }
  return slots;
}

uint32_t gather(const Bvh& bvh, const Bounds& box, uint32_t mask, uint32_t* out) {
  uint32_t stack[stack_size];
  uint32_t* top = stack;
  uint32_t count = 0;
  *top++ = 0;
  while (top != stack) {
    const uint32_t child = *--top;
    if ((child & bvh_leaf_flag) != 0) {
      const BvhLeaf& leaf = bvh.leaves[child ^ bvh_leaf_flag];
      uint32_t slots = overlapping_slots(leaf, box, mask);
      while (slots != 0) out[count++] = leaf.ids[take_slot(slots)];
    } else {
      const BvhNode& node = bvh.nodes[child];
      uint32_t slots = overlapping_slots(node, box, mask);
      while (slots != 0) *top++ = node.children[take_slot(slots)];
    }
  }
  std::sort(out, out + count);
  return count;
}

}  // namespace

[[maybe_unused]] constexpr Kernels kernels{cast<false>, cast<true>, gather};

}  // namespace fpssim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fpssim {

std::vector<SimdTarget> detect_simd_targets() {
  const int64_t supported = hwy::SupportedTargets();
  std::vector<SimdTarget> targets;
  const auto offer = [&](const char* name, int64_t target, const Kernels* compiled) {
    if (compiled != nullptr && (supported & target) != 0) targets.push_back({name, compiled});
  };
  offer("avx512", HWY_AVX3, HWY_CHOOSE_AVX3(kernels));
  offer("avx2", HWY_AVX2, HWY_CHOOSE_AVX2(kernels));
  offer("sse4", HWY_SSE4, HWY_CHOOSE_SSE4(kernels));
  offer("neon", HWY_NEON, HWY_CHOOSE_NEON(kernels));
#ifdef HWY_NEON_WITHOUT_AES
  // Later versions of Highway keep the plain name for processors that also have AES.
  if (targets.empty()) offer("neon", HWY_NEON_WITHOUT_AES, HWY_CHOOSE_NEON_WITHOUT_AES(kernels));
#endif
  targets.push_back({"scalar", HWY_CHOOSE_FALLBACK(kernels)});
  return targets;
}

}  // namespace fpssim
#endif
