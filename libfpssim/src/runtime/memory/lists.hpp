// Lists that never allocate.
#pragma once

#include <algorithm>
#include <array>

#include "runtime/memory/arena.hpp"

namespace fpssim {

// A list with its room built in.
template <class T, size_t Room>
class FixedList {
 public:
  FixedList() {}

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
  // In a union, so that the room is not cleared.
  union {
    std::array<T, Room> items_;
  };
};

// A list whose room comes from an arena, sized for the worst case that the model allows.
template <class T>
class BoundedList {
 public:
  BoundedList(size_t capacity, Arena& arena)
      : begin_(arena.raw_array<T>(capacity).data()), end_(begin_), limit_(begin_ + capacity) {}
  // A copy would share the room.
  BoundedList(BoundedList&&) noexcept = default;

  bool empty() const { return end_ == begin_; }
  size_t size() const { return end_ - begin_; }
  size_t capacity() const { return limit_ - begin_; }
  T* data() const { return begin_; }
  T* begin() const { return begin_; }
  T* end() const { return end_; }
  T& front() const { return *begin_; }
  T& back() const { return end_[-1]; }
  T& operator[](size_t index) const { return begin_[index]; }

  void clear() { end_ = begin_; }
  void pop_back() { --end_; }
  T& push_back(const T& item) {
    if (end_ == limit_) __builtin_trap();
    return *std::construct_at(end_++, item);
  }
  template <class Predicate>
  void remove_if(Predicate should_go) {
    end_ = std::remove_if(begin_, end_, should_go);
  }

 private:
  T* begin_;
  T* end_;
  T* limit_;
};

}  // namespace fpssim
