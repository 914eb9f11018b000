#pragma once

#include "runtime/memory/sink.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Every object, kind by kind.
void view_objects(const SimView& sim, Sink<fps_object> out);

}  // namespace fpssim
