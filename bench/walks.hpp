// Full character moves: walks from random places, with a new heading every second.
#pragma once

#include <memory>
#include <span>

#include "contest.hpp"
#include "level.hpp"

namespace fpssim::bench {

inline constexpr int tick_rate = 60;
inline constexpr float walk_speed = 4;

class Walker {
 public:
  virtual ~Walker() = default;

  // At rest; false if there is no room.
  virtual bool place(Vec3 feet) = 0;
  virtual void face(float yaw) = 0;
  // One tick forward.
  virtual void step() = 0;
  virtual Vec3 feet() const = 0;
};

std::shared_ptr<Walker> own_walker(const LevelFile& file, Vec3 start);
std::shared_ptr<Walker> bullet_walker(std::span<const Triangle> triangles);

Contest walk_contest(const Level& level);

}  // namespace fpssim::bench
