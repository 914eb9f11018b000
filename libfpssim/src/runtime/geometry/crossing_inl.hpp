// Part of kernels.cpp: the test of a ray against a triangle. The lanes hold either one or the
// other.

HWY_BEFORE_NAMESPACE();
namespace fpssim::HWY_NAMESPACE {

// Whether the ray's line passes through the triangle, whose corners are in the ray's sheared frame.
// Neighbours compute the same two products for a shared edge, and a tie counts for both, so no ray
// slips between them. A triangle seen exactly edge-on is missed.
template <class Vector>
HWY_INLINE auto surround_origin(const Vector (&x)[3], const Vector (&y)[3]) {
  auto left = hn::FirstN(hn::DFromV<Vector>(), 0);
  auto right = left;
  for (int from = 0; from < 3; ++from) {
    const int to = (from + 1) % 3;
    left = hn::Or(left, hn::Lt(hn::Mul(x[from], y[to]), hn::Mul(y[from], x[to])));
    right = hn::Or(right, hn::Gt(hn::Mul(x[from], y[to]), hn::Mul(y[from], x[to])));
  }
  return hn::Xor(left, right);
}

// A triangle's plane and its `padded_bounds`, from a ray's origin.
// Make structs of vectors with braces: GCC compiles an implicit constructor without the target's
// instructions, and for NEON that fails.
template <class Vector>
struct Placing {
  Vector low[3];
  Vector high[3];
  Vector normal[3];
  Vector height;  // along the normal; zero if the origin is in the plane to within rounding
};

HWY_INLINE Placing<Floats> placing_of(const BvhLeaf& leaf, uint32_t lane,
                                      const std::array<float, 3>& origin) {
  Placing<Floats> placing{};
  auto& [low, high, normal, height] = placing;
  Floats rises[3];
  Floats sizes[3];
  for (size_t axis = 0; axis < 3; ++axis) {
    const auto& [a, b, c] = leaf.corners[axis];
    low[axis] = hn::Min(hn::Min(load(a + lane), load(b + lane)), load(c + lane));
    high[axis] = hn::Max(hn::Max(load(a + lane), load(b + lane)), load(c + lane));
    normal[axis] = load(leaf.normals[axis] + lane);
    const Floats offset = hn::Sub(load(a + lane), all(origin[axis]));
    rises[axis] = hn::Mul(normal[axis], offset);
    sizes[axis] =
        hn::Mul(hn::Abs(normal[axis]), hn::Add(hn::Abs(offset), hn::Abs(all(origin[axis]))));
  }
  const Floats longest = hn::Max(hn::Max(hn::Sub(high[0], low[0]), hn::Sub(high[1], low[1])),
                                 hn::Sub(high[2], low[2]));
  for (size_t axis = 0; axis < 3; ++axis) {
    const Floats pad = hn::Mul(hn::Add(hn::Abs(low[axis]), longest), all(ray_slack));
    low[axis] = hn::Sub(hn::Sub(low[axis], pad), all(origin[axis]));
    high[axis] = hn::Sub(hn::Add(high[axis], pad), all(origin[axis]));
  }
  height = hn::Add(hn::Add(rises[0], rises[1]), rises[2]);
  const Floats rounding = hn::Mul(hn::Add(hn::Add(sizes[0], sizes[1]), sizes[2]), all(0x1p-22F));
  height = hn::IfThenZeroElse(hn::Le(hn::Abs(height), rounding), height);
  return placing;
}

// Those fields of a PreparedRay.
template <class Vector>
struct Course {
  Vector direction[3];
  Vector entry_scale[3];
  Vector exit_scale[3];
};

// For a line that passes through the triangle: whether that is a hit, and how far along.
template <class Vector>
HWY_INLINE auto is_hit(const Course<Vector>& ray, const Placing<Vector>& triangle,
                       Vector& distance) {
  Vector entries[3];
  Vector exits[3];
  Vector rates[3];
  for (size_t axis = 0; axis < 3; ++axis) {
    const Vector low = triangle.low[axis];
    const Vector high = triangle.high[axis];
    entries[axis] =
        hn::Min(hn::Mul(low, ray.entry_scale[axis]), hn::Mul(high, ray.entry_scale[axis]));
    exits[axis] = hn::Max(hn::Mul(low, ray.exit_scale[axis]), hn::Mul(high, ray.exit_scale[axis]));
    rates[axis] = hn::Mul(triangle.normal[axis], ray.direction[axis]);
  }
  const Vector entry = hn::Max(hn::Max(entries[0], entries[1]), entries[2]);
  const Vector exit = hn::Min(hn::Min(exits[0], exits[1]), exits[2]);
  const Vector zero = hn::Zero(hn::DFromV<Vector>());
  const Vector rate = hn::Add(hn::Add(rates[0], rates[1]), rates[2]);
  // Infinite if the ray runs beside the plane.
  const Vector to_plane =
      hn::IfThenZeroElse(hn::Eq(triangle.height, zero), hn::Div(triangle.height, rate));
  const Vector within_box = hn::Min(hn::Max(to_plane, entry), exit);
  // Targets differ in the sign that they give to a zero.
  distance = hn::Abs(within_box);
  return hn::And(hn::Le(entry, exit), hn::Ge(within_box, zero));
}

}  // namespace fpssim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
