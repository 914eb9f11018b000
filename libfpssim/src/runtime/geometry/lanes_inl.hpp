// Part of kernels.cpp: what the kernels share. They cover a node or a leaf in steps of `lanes`.

HWY_BEFORE_NAMESPACE();
namespace fpssim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, leaf_width> floats;
constexpr hn::CappedTag<uint32_t, leaf_width> words;
constexpr hn::CappedTag<int32_t, leaf_width> integers;
using Floats = decltype(hn::Zero(floats));
using Words = decltype(hn::Zero(words));
using Mask = decltype(hn::FirstN(floats, 0));

constexpr uint32_t lanes = hn::MaxLanes(floats);
// Each level leaves at most all but one of its children waiting.
constexpr uint32_t stack_size = bvh_max_depth * node_width;

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }
HWY_INLINE Words all(uint32_t value) { return hn::Set(words, value); }
HWY_INLINE Floats load(const float* values) { return hn::Load(floats, values); }
HWY_INLINE Words load(const uint32_t* values) { return hn::Load(words, values); }
HWY_INLINE Words ones_where(Mask mask) { return hn::BitCast(words, hn::VecFromMask(floats, mask)); }

// As signed numbers, which x86 compares in one instruction.
HWY_INLINE Mask signed_less(Words a, Words b) {
  return hn::RebindMask(floats, hn::Lt(hn::BitCast(integers, a), hn::BitCast(integers, b)));
}

HWY_INLINE Mask outside_mask(const uint32_t* layers, uint32_t mask) {
  return hn::RebindMask(floats, hn::Eq(hn::And(load(layers), all(mask)), hn::Zero(words)));
}

HWY_INLINE uint32_t lane_bits(Mask mask) {
  uint8_t bits[8] = {};
  hn::StoreMaskBits(floats, mask, bits);
  return bits[0];
}

HWY_INLINE uint32_t take_lowest(uint32_t& bits) {
  const auto position = static_cast<uint32_t>(std::countr_zero(bits));
  bits &= bits - 1;
  return position;
}

// For each set of lanes, their numbers in order.
constexpr std::array<std::array<uint8_t, lanes>, 1U << lanes> list_lane_sets() {
  std::array<std::array<uint8_t, lanes>, 1U << lanes> sets{};
  for (uint32_t bits = 0; bits < sets.size(); ++bits) {
    for (uint32_t lane = 0, count = 0; lane < lanes; ++lane) {
      if ((bits >> lane & 1U) != 0) sets[bits][count++] = static_cast<uint8_t>(lane);
    }
  }
  return sets;
}
alignas(64) constexpr auto lane_sets = list_lane_sets();

// Returns the new end, but writes a whole vector. This is Highway's CompressStore, which in
// version 1.0 copies its table on each call.
HWY_INLINE uint32_t* append(uint32_t* end, Words values, Mask chosen) {
  const uint32_t bits = lane_bits(chosen);
  const hn::Rebind<uint8_t, decltype(words)> bytes;
  const Words order = hn::PromoteTo(words, hn::LoadU(bytes, lane_sets[bits].data()));
  hn::StoreU(hn::TableLookupLanes(values, hn::IndicesFromVec(words, order)), words, end);
  return end + std::popcount(bits);
}

}  // namespace fpssim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
