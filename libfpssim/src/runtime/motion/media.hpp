// Ladders and water: the volumes in which a body climbs or swims.
#pragma once

#include <optional>
#include <span>

#include "runtime/geometry/hull.hpp"
#include "runtime/schema/actor_params.hpp"

namespace fpssim {

struct Medium {
  enum class Kind : uint8_t { ladder, water };

  Kind kind = Kind::ladder;
  uint32_t zone = 0;  // its index
  Convex shape;       // relative to `position`
  Vec3 position;      // m from the level's origin
  Bounds bounds;      // likewise
};

using Media = std::span<const Medium>;

// Media do nothing to a body that flies or passes through walls.
constexpr bool feels_media(const ActorParams& params) {
  return params.body.solid && params.movement.mode != MovementMode::fly;
}

// In water this deep, in metres, a body swims.
constexpr float swim_depth(const BodyParams& body) {
  return min(body.height * (25.0F / 56), max(0.8F * body.eye_height, 0.1F * body.height));
}

// The metres of room over the surface that it needs to put its head out.
constexpr float air_gap(const BodyParams& body) {
  return max(body.height - body.eye_height, 0) + 0.05F;
}

// The top of the water that the point is in, through any more that lies on it.
std::optional<float> water_surface(Media media, Vec3 point);

// How far up a body the water comes.
enum class WaterLevel : uint8_t { dry, feet, waist, eyes };

// What a body is in. Heights are in metres from the level's origin.
struct Immersion {
  WaterLevel water = WaterLevel::dry;
  float surface = 0;                // of the water that it swims in
  std::optional<float> ladder_top;  // if it touches a ladder

  bool swims() const { return water >= WaterLevel::waist; }
};

Immersion immersion_of(Media media, const BodyParams& body, Vec3 feet, bool crouched);

}  // namespace fpssim
