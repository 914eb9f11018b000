#pragma once

#include <vector>

#include "errors.hpp"

namespace bindings {

// In the order of the scenario's names for them.
inline py::list read_variables(const fps_world* world, fps_scope scope, int32_t owner) {
  size_t count = 0;
  call(fps_world_variables, world, scope, owner, nullptr, 0, &count);
  std::vector<double> values(count);
  if (count > 0) call(fps_world_variables, world, scope, owner, values.data(), count, &count);
  py::list list;
  for (const double value : values) list.append(value);
  return list;
}

}  // namespace bindings
