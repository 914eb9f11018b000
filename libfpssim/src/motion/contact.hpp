#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "math/vec3.hpp"

namespace fpssim {

// A list with its room built in, for the tick, which may not allocate.
template <class T, size_t Room>
class FixedList {
 public:
  void clear() { size_ = 0; }
  bool full() const { return size_ == Room; }
  bool empty() const { return size_ == 0; }
  size_t size() const { return size_; }
  void push(const T& item) { items_.at(size_++) = item; }
  void remove(size_t index) {
    for (--size_; index < size_; ++index) items_[index] = items_[index + 1];
  }
  void assign(const FixedList& other) {
    size_ = other.size_;
    for (size_t i = 0; i < size_; ++i) items_[i] = other.items_[i];
  }

  T& operator[](size_t index) { return items_[index]; }
  const T& operator[](size_t index) const { return items_[index]; }
  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }
  std::span<const T> items() const { return {items_.data(), size_}; }

 private:
  size_t size_ = 0;
  std::array<T, Room> items_{};
};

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
