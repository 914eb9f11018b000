#pragma once

#include "runtime/motion/drive.hpp"

namespace fpssim {

struct MoveRequest {
  Wish wish;
  bool jump = false;  // a fresh press
  float gravity = 0;  // m/s²
  float dt = 0;       // s
};

}  // namespace fpssim
