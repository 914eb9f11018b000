#include "runtime/motion/projection.hpp"

#include <algorithm>

namespace fpssim {
namespace {

float shortfall(const Limit& limit, Vec3 v) { return limit.least - dot(limit.normal, v); }

Vec3 nearest_on_line(Vec3 wish, Vec3 point, Vec3 direction, std::span<const Limit> limits) {
  float along = dot(wish - point, direction);
  float low = -unlimited;
  float high = unlimited;
  for (const Limit& limit : limits) {
    const float rate = dot(limit.normal, direction);
    if (rate > 1e-4F) low = max(low, shortfall(limit, point) / rate);
    if (rate < -1e-4F) high = min(high, shortfall(limit, point) / rate);
  }
  along = low <= high ? clamp(along, low, high) : (low + high) * 0.5F;
  return point + direction * along;
}

Vec3 nearest_on_plane(Vec3 wish, const Limit& plane, std::span<const Limit> limits, float slack) {
  Vec3 best = wish + plane.normal * shortfall(plane, wish);
  for (size_t i = 0; i < limits.size(); ++i) {
    const float missing = shortfall(limits[i], best);
    const Vec3 crease = cross(plane.normal, limits[i].normal);
    const float sine_squared = length_squared(crease);
    if (missing <= slack || sine_squared < 1e-10F) continue;
    const Vec3 on_crease = best + cross(crease, plane.normal) * (missing / sine_squared);
    best = nearest_on_line(wish, on_crease, normalized(crease), limits.first(i));
  }
  return best;
}

}  // namespace

// If the best answer for the earlier limits breaks the next, the new best lies on that limit's
// plane, which leaves a problem of one dimension less.
std::optional<Vec3> nearest_allowed(Vec3 wish, std::span<const Limit> limits) {
  // The slack lets a body slide between two faces that are parallel but for rounding.
  const float slack = 1e-7F + 5e-5F * length(wish);
  Vec3 best = wish;
  bool changed = false;
  for (size_t i = 0; i < limits.size(); ++i) {
    if (shortfall(limits[i], best) <= slack) continue;
    best = nearest_on_plane(wish, limits[i], limits.first(i), slack);
    changed = true;
  }
  const auto broken = [&](const Limit& limit) {
    return !(shortfall(limit, best) <= 4 * slack + 1e-5F * length(best));
  };
  if (changed && std::any_of(limits.begin(), limits.end(), broken)) return std::nullopt;
  return best;
}

}  // namespace fpssim
