// Part of kernels.cpp: the rays of a fan that go the same way, and how boxes look to them.
//
// From their one origin a box fills a window of slopes. That is worked out once, and then it takes
// only comparisons to tell which rays may meet the box.

HWY_BEFORE_NAMESPACE();
namespace fpssim::HWY_NAMESPACE {

constexpr uint32_t max_groups = fan_capacity / fan_group;

// A rectangle of slopes: how far a ray goes aside for each metre along its bundle's z axis.
struct Window {
  float least[2];
  float most[2];
};

// The rays of a fan that leave a cube round the origin by the same face.
struct Bundle {
  alignas(64) float reach[fan_capacity];  // negative for the other rays
  std::array<uint32_t, 3> axes;           // x, y and z of the sheared frame
  std::array<float, 3> origin;
  float sign;    // of the directions along z
  float margin;  // by which boxes are grown, so that rounding loses no hit
  uint32_t mask;
  Window whole;
  Window groups[max_groups];
};

// Returns a bit for each ray that it takes.
HWY_INLINE uint64_t gather_bundle(Bundle& bundle, const Fan& fan, float face) {
  const auto axis = static_cast<uint32_t>(std::fabs(face)) - 1;
  bundle.axes = {(axis + 1) % 3, (axis + 2) % 3, axis};
  bundle.sign = std::copysign(1.0F, face);
  bundle.whole = {{unlimited, unlimited}, {-unlimited, -unlimited}};
  uint64_t taken = 0;
  for (uint32_t first = 0; first < fan.count; first += fan_group) {
    WideFloats least[2] = {wide(unlimited), wide(unlimited)};
    WideFloats most[2] = {wide(-unlimited), wide(-unlimited)};
    for (uint32_t i = first; i < first + fan_group; i += wide_lanes) {
      const WideMask is_in = hn::Eq(load_wide(fan.faces + i), wide(face));
      taken |= wide_bits(is_in) << i;
      store_wide(hn::IfThenElse(is_in, load_wide(fan.distances + i), wide(-1)), bundle.reach + i);
      for (size_t side = 0; side < 2; ++side) {
        const WideFloats slope = load_wide(fan.slopes[side] + i);
        least[side] = hn::IfThenElse(is_in, hn::Min(least[side], slope), least[side]);
        most[side] = hn::IfThenElse(is_in, hn::Max(most[side], slope), most[side]);
      }
    }
    Window& window = bundle.groups[first / fan_group];
    for (size_t side = 0; side < 2; ++side) {
      window.least[side] = hn::GetLane(hn::MinOfLanes(wide_floats, least[side]));
      window.most[side] = hn::GetLane(hn::MaxOfLanes(wide_floats, most[side]));
      bundle.whole.least[side] = min(bundle.whole.least[side], window.least[side]);
      bundle.whole.most[side] = max(bundle.whole.most[side], window.most[side]);
    }
  }
  return taken;
}

// The windows that a vector of boxes fill.
template <class Tag>
struct Outlines {
  using Vector = hn::Vec<Tag>;

  Vector least[2];
  Vector most[2];
  decltype(hn::FirstN(Tag(), 0)) is_ahead;

  // The ends are along the bundle's axes, from its origin.
  HWY_INLINE Outlines(const Vector (&low)[3], const Vector (&high)[3], float sign) {
    const auto tiny = hn::Set(Tag(), 1e-20F);
    const auto one = hn::Mul(low[2], hn::Set(Tag(), sign));
    const auto other = hn::Mul(high[2], hn::Set(Tag(), sign));
    const auto far = hn::Max(one, other);
    is_ahead = hn::Gt(far, hn::Zero(Tag()));
    const auto by_near = hn::Div(hn::Set(Tag(), 1), hn::Max(hn::Min(one, other), tiny));
    const auto by_far = hn::Div(hn::Set(Tag(), 1), hn::Max(far, tiny));
    for (size_t side = 0; side < 2; ++side) {
      least[side] = hn::Min(hn::Mul(low[side], by_near), hn::Mul(low[side], by_far));
      most[side] = hn::Max(hn::Mul(high[side], by_near), hn::Mul(high[side], by_far));
    }
  }

  HWY_INLINE auto overlap(const Window& window) const {
    auto overlaps = is_ahead;
    for (size_t side = 0; side < 2; ++side) {
      overlaps = hn::And(overlaps, hn::Le(least[side], hn::Set(Tag(), window.most[side])));
      overlaps = hn::And(overlaps, hn::Ge(most[side], hn::Set(Tag(), window.least[side])));
    }
    return overlaps;
  }
};

}  // namespace fpssim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
