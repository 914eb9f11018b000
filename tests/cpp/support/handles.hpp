// Owners of the C API's handles, and its failures as exceptions.
#pragma once

#include <fpssim/fpssim.h>

#include <memory>
#include <stdexcept>

namespace fpssim::testing {

// Supplies the last argument, the error.
template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
  fps_error error;
  if (function(arguments..., &error) != FPS_OK) throw std::runtime_error(error.message);
}

// Supplies the last two arguments, the new handle and the error.
template <class Handle, class Function, class... Arguments>
std::shared_ptr<Handle> create(void (*destroy)(Handle*), Function function,
                               Arguments... arguments) {
  Handle* handle = nullptr;
  call(function, arguments..., &handle);
  return {handle, destroy};
}

inline std::shared_ptr<fps_scenario> load(const char* source) {
  return create(fps_scenario_destroy, fps_scenario_load, source, nullptr, 0);
}

inline std::shared_ptr<fps_world> create_world(const fps_scenario* scenario) {
  return create(fps_world_destroy, fps_world_create, scenario, nullptr, 0);
}

}  // namespace fpssim::testing
