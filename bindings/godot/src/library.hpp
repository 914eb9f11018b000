// fpssim.h with exceptions, owned handles and vectors.
#pragma once

#include <fpssim/fpssim.h>

#include <memory>
#include <stdexcept>
#include <vector>

namespace fpssim::godot {

struct Destroy {
  void operator()(fps_bytes* bytes) const { fps_bytes_destroy(bytes); }
  void operator()(fps_scenario* scenario) const { fps_scenario_destroy(scenario); }
  void operator()(fps_snapshot* snapshot) const { fps_snapshot_destroy(snapshot); }
  void operator()(fps_stepper* stepper) const { fps_stepper_destroy(stepper); }
  void operator()(fps_world* world) const { fps_world_destroy(world); }
};

template <class Handle>
using Owned = std::unique_ptr<Handle, Destroy>;

// Each of these adds the arguments that the function ends with.

// (..., error)
template <class Function, class... Arguments>
void check(Function function, Arguments... arguments) {
  fps_error error;
  if (function(arguments..., &error) != FPS_OK) throw std::runtime_error(error.message);
}

// (..., &handle, error)
template <class Handle, class Function, class... Arguments>
Owned<Handle> make(Function function, Arguments... arguments) {
  Handle* handle = nullptr;
  check(function, arguments..., &handle);
  return Owned<Handle>(handle);
}

// (..., &item, size, error)
template <class Item, class Function, class... Arguments>
Item read_one(Function function, Arguments... arguments) {
  Item item{};
  check(function, arguments..., &item, sizeof item);
  return item;
}

// (..., items, stride, capacity, &count, error)
template <class Item, class Function, class... Arguments>
std::vector<Item> read_all(Function function, Arguments... arguments) {
  size_t count = 0;
  check(function, arguments..., nullptr, sizeof(Item), size_t{0}, &count);
  std::vector<Item> items(count);
  if (count > 0) check(function, arguments..., items.data(), sizeof(Item), items.size(), &count);
  return items;
}

}  // namespace fpssim::godot
