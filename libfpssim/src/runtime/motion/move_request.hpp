#pragma once

#include "runtime/motion/drive.hpp"
#include "runtime/motion/media.hpp"

namespace fpssim {

struct MoveRequest {
  Wish wish;
  bool jump = false;    // a fresh press
  float gravity = 0;    // m/s²
  float dt = 0;         // s
  bool slips = false;   // no ladder holds it, and in quake mode the ground has no friction
  Media media = {};     // those within its reach
  Vec3 stroke = {};     // where it would climb or swim; each part is a share of its speed
  bool floats = false;  // `jump` is held, which swims up
};

}  // namespace fpssim
