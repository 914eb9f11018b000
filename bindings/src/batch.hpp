#pragma once

#include <array>
#include <vector>

#include "handles.hpp"

namespace bindings {

struct Batch {
  Exclusive<fps_batch, fps_batch_destroy> handle;
  size_t worlds;
  bool keeps_events;
  fps_scenario_info scenario;
  std::array<size_t, 3> variable_counts;  // by fps_scope
  // Of the last step's slices but the final one, whose events the library still holds.
  std::vector<fps_event> earlier_events;
};

// The library forgets the events of a world that is reset or restored.
inline void forget_events(Batch& self, const std::vector<uint8_t>& mask) {
  std::erase_if(self.earlier_events,
                [&](const fps_event& event) { return mask.empty() || mask[event.world]; });
}

}  // namespace bindings
