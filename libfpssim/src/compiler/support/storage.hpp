// The owners of the memory that the runtime works in.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/memory/arena.hpp"

namespace fpssim {

// Keeps alive what a model's spans and pointers refer to. Copies share it.
class Storage {
 public:
  template <class T>
  T& keep_object(T object) {
    const auto kept = std::make_shared<T>(std::move(object));
    kept_.push_back(kept);
    return *kept;
  }

  template <class T>
  std::span<T> keep(std::vector<T> items) {
    return items.empty() ? std::span<T>() : keep_object(std::move(items));
  }

  // The text is followed by a zero byte.
  std::string_view keep(std::string text) { return keep_object(std::move(text)); }

 private:
  std::vector<std::shared_ptr<const void>> kept_;
};

template <class T>
std::vector<std::remove_const_t<T>> to_vector(std::span<T> items) {
  return {items.begin(), items.end()};
}

// Each piece is an allocation of its own, so that sanitizers see where it ends.
class HeapArena final : public Arena {
 public:
  dtNavMeshQuery& detour_query(int node_count) override;

 private:
  void* allocate(size_t bytes) override;

  Storage pieces_;
};

}  // namespace fpssim
