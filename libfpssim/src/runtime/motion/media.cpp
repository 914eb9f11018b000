#include "runtime/motion/media.hpp"

#include <algorithm>

namespace fpssim {
namespace {

bool touches(const Medium& medium, const Capsule& capsule) {
  if (!overlaps(medium.bounds, bounds_of(capsule))) return false;
  const Capsule relative = capsule.at(capsule.feet - medium.position);
  return medium.shape.corners.empty() ? separation(relative, medium.shape.solid).gap <= 0
                                      : overlaps(medium.shape, {{}, capsule_solid(relative)});
}

// The point has a size, so that it never falls into the seam between two volumes.
bool is_water_at(const Medium& medium, Vec3 point) {
  constexpr float radius = 0.002F;
  return medium.kind == Medium::Kind::water &&
         touches(medium, {point - vertical(radius), radius, 2 * radius});
}

// Over a point inside it. Most tops are level, and the rest are found by bisection.
float top_over(const Medium& water, Vec3 point) {
  float outside = water.bounds.high.z;
  if (is_water_at(water, {point.x, point.y, outside})) return outside;
  for (int i = 0; i < 16; ++i) {
    const float middle = 0.5F * (point.z + outside);
    (is_water_at(water, {point.x, point.y, middle}) ? point.z : outside) = middle;
  }
  return point.z;
}

}  // namespace

std::optional<float> water_surface(Media media, Vec3 point) {
  std::optional<float> surface;
  for (size_t layer = 0; layer < media.size(); ++layer) {
    const auto water = std::ranges::find_if(
        media, [&](const Medium& medium) { return is_water_at(medium, point); });
    if (water == media.end()) break;
    surface = top_over(*water, point);
    point.z = *surface + 0.01F;
  }
  return surface;
}

Immersion immersion_of(Media media, const BodyParams& body, Vec3 feet, bool crouched) {
  Immersion immersion;
  const auto is_wet_at = [&](float height) {
    return std::ranges::any_of(
        media, [&](const Medium& medium) { return is_water_at(medium, feet + vertical(height)); });
  };
  if (const auto surface = water_surface(media, feet + vertical(swim_depth(body)))) {
    immersion.surface = *surface;
    immersion.water = is_wet_at(body.eye_height * body_scale(body, crouched)) ? WaterLevel::eyes
                                                                              : WaterLevel::waist;
  } else if (is_wet_at(0.03F)) {
    immersion.water = WaterLevel::feet;
  }
  // With its round foot drawn out, the body reaches as far at its feet as at its waist.
  const Capsule capsule{feet - vertical(body.radius), body.radius,
                        body_height(body, crouched) + body.radius};
  for (const Medium& medium : media) {
    if (medium.kind == Medium::Kind::ladder && feet.z <= medium.bounds.high.z &&
        touches(medium, capsule))
      immersion.ladder_top = max(immersion.ladder_top.value_or(-unlimited), medium.bounds.high.z);
  }
  return immersion;
}

}  // namespace fpssim
