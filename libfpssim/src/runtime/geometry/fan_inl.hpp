// Part of kernels.cpp: rays from one point, a ray to a lane.

HWY_BEFORE_NAMESPACE();
namespace fpssim::HWY_NAMESPACE {

constexpr hn::CappedTag<float, fan_group> wide_floats;
constexpr hn::CappedTag<uint32_t, fan_group> wide_words;
using WideFloats = decltype(hn::Zero(wide_floats));
using WideMask = decltype(hn::FirstN(wide_floats, 0));
constexpr uint32_t wide_lanes = hn::MaxLanes(wide_floats);

HWY_INLINE WideFloats wide(float value) { return hn::Set(wide_floats, value); }
HWY_INLINE WideFloats load_wide(const float* values) { return hn::Load(wide_floats, values); }
HWY_INLINE void store_wide(WideFloats values, float* out) { hn::Store(values, wide_floats, out); }

HWY_INLINE uint64_t wide_bits(WideMask mask) {
  uint8_t bits[8] = {};
  hn::StoreMaskBits(wide_floats, mask, bits);
  return wide_lanes > 8 ? bits[0] | uint32_t{bits[1]} << 8U : bits[0];
}

// The fields of a PreparedRay for each ray, and its hit. The last ray is repeated to fill its
// group.
struct Fan {
  alignas(64) float directions[3][fan_capacity];
  alignas(64) float entry_scale[3][fan_capacity];
  alignas(64) float exit_scale[3][fan_capacity];
  alignas(64) float shear[2][fan_capacity];
  alignas(64) float slopes[2][fan_capacity];  // the shear, as if it went forward along its z axis
  alignas(64) float faces[fan_capacity];      // its z axis plus one, with the sign of its way
  alignas(64) float distances[fan_capacity];
  alignas(64) uint32_t triangles[fan_capacity];
  uint32_t count;
};

// `make_ray` for a vector of rays.
HWY_INLINE void add_rays(Fan& fan, uint32_t i, const Vec3* directions, float max_distance) {
  WideFloats along[3];
  hn::LoadInterleaved3(wide_floats, &directions->x, along[0], along[1], along[2]);
  WideFloats size[3];
  for (size_t axis = 0; axis < 3; ++axis) {
    size[axis] = hn::Abs(along[axis]);
    const WideFloats scale =
        hn::Div(wide(1), hn::CopySign(hn::Max(size[axis], wide(1e-20F)), along[axis]));
    store_wide(along[axis], fan.directions[axis] + i);
    store_wide(hn::Mul(scale, wide(1 - ray_slack)), fan.entry_scale[axis] + i);
    store_wide(hn::Mul(scale, wide(1 + ray_slack)), fan.exit_scale[axis] + i);
  }
  const auto by_longest = [&](WideFloats if_x, WideFloats if_y, WideFloats if_z) HWY_ATTR {
    return hn::IfThenElse(hn::Gt(size[2], hn::Max(size[0], size[1])), if_z,
                          hn::IfThenElse(hn::Gt(size[1], size[0]), if_y, if_x));
  };
  const WideFloats ahead = by_longest(along[0], along[1], along[2]);
  const WideFloats aside[2] = {by_longest(along[1], along[2], along[0]),
                               by_longest(along[2], along[0], along[1])};
  for (size_t side = 0; side < 2; ++side) {
    const WideFloats shear = hn::Div(aside[side], ahead);
    store_wide(shear, fan.shear[side] + i);
    store_wide(hn::Mul(shear, hn::CopySign(wide(1), ahead)), fan.slopes[side] + i);
  }
  store_wide(hn::CopySign(by_longest(wide(1), wide(2), wide(3)), ahead), fan.faces + i);
  store_wide(wide(max_distance), fan.distances + i);
  hn::Store(hn::Set(wide_words, no_triangle), wide_words, fan.triangles + i);
}

HWY_INLINE void fill_fan(Fan& fan, std::span<const Vec3> directions, float max_distance) {
  fan.count = 0;
  for (; fan.count + fan_group <= directions.size(); fan.count += fan_group) {
    for (uint32_t i = fan.count; i < fan.count + fan_group; i += wide_lanes)
      add_rays(fan, i, &directions[i], max_distance);
  }
  if (fan.count == directions.size()) return;
  std::array<Vec3, fan_group> rest;
  for (size_t i = 0; i < fan_group; ++i)
    rest[i] = directions[std::min(fan.count + i, directions.size() - 1)];
  for (uint32_t i = 0; i < fan_group; i += wide_lanes)
    add_rays(fan, fan.count + i, &rest[i], max_distance);
  fan.count += fan_group;
}

HWY_INLINE void write_hits(const Fan& fan, std::span<RayHit> hits) {
  size_t i = 0;
  for (; i + wide_lanes <= hits.size(); i += wide_lanes) {
    uint32_t pairs[2 * wide_lanes];
    hn::StoreInterleaved2(hn::BitCast(wide_words, load_wide(fan.distances + i)),
                          hn::Load(wide_words, fan.triangles + i), wide_words, pairs);
    std::memcpy(&hits[i], pairs, sizeof pairs);
  }
  for (; i < hits.size(); ++i) hits[i] = {fan.distances[i], fan.triangles[i]};
}

}  // namespace fpssim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
