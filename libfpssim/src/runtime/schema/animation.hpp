#pragma once

#include "runtime/schema/parameter.hpp"

namespace fpssim {

struct AnimationParams {
  float move_fps;
  float move_frames;
  float shoot_fps;
  float shoot_frames;
  float idle_walk_damping;
  float walk_damping;
  float shoot_damping;
};

extern const ParamGroup animation_table;

}  // namespace fpssim
