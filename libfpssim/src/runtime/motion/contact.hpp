#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "runtime/math/vec3.hpp"
#include "runtime/memory/lists.hpp"

namespace fpssim {

// The plane that separates the body from one obstacle. While the body keeps to its side, it cannot
// enter that obstacle or any other that lies behind the plane.
struct Contact {
  Vec3 normal;
  float offset = 0;
  Vec3 point;
  uint32_t obstacle = 0;
  bool on_face = false;

  float gap(Vec3 feet) const { return dot(normal, feet) - offset; }
};

inline constexpr size_t contact_room = 320;

struct Contacts : FixedList<Contact, contact_room> {
  int32_t found = 0;  // before the shallowest were dropped

  void assign(const Contacts& other) {
    FixedList::assign(other);
    found = other.found;
  }
};

}  // namespace fpssim
