#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

namespace fpssim {

// Room for the worst case that is never initialised, so that only the pages in use cost memory.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit Buffer(size_t count) : items_(static_cast<T*>(::operator new(count * sizeof(T)))) {}

  T* data() const { return items_.get(); }
  T& operator[](size_t index) const { return items_.get()[index]; }

 private:
  struct Release {
    void operator()(T* items) const { ::operator delete(items); }
  };
  std::unique_ptr<T, Release> items_;
};

}  // namespace fpssim
