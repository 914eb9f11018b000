#pragma once

#include "runtime/schema/parameter.hpp"

namespace fpssim {

struct BodyParams {
  float radius;
  float height;
  float crouch_height;
  float eye_height;
  float min_pitch;
  float max_pitch;
  float mass;
  float reach;
  Vec3 hit_box;
  Vec3 hit_zones;  // head, torso and legs
  uint32_t layers;
  uint32_t collision_mask;
  uint32_t contact_mask;
  bool solid;
};

// Neither the body nor the hit shape extends farther from the axis.
inline float sideways_reach(const BodyParams& body) {
  return max(body.radius, 0.5F * (body.hit_box.x + body.hit_box.y)) + 0.01F;
}

extern const ParamGroup body_table;

// Shares of the height of a hit shape.
inline constexpr float top_of_legs = 0.45F;
inline constexpr float top_of_torso = 0.85F;

constexpr float body_height(const BodyParams& body, bool crouched) {
  return crouched ? min(max(body.crouch_height, 2 * body.radius), body.height) : body.height;
}

// By how much the eye and the hit box are lowered.
constexpr float body_scale(const BodyParams& body, bool crouched) {
  return crouched ? body_height(body, true) / body.height : 1;
}

}  // namespace fpssim
