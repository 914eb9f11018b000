// Orders, which overrule a brain's states. The actor must have a brain.
#pragma once

#include "runtime/sim/ai/brain_context.hpp"
#include "runtime/sim/ai/intent.hpp"

namespace fpssim {

inline constexpr std::array<std::string_view, 4> order_names{"go_to", "follow", "attack", "hold"};

inline bool has_order(const SimView& sim, uint32_t slot) {
  return sim.state.rows<Order>()[slot].kind != OrderKind::none;
}

void give_order(const Sim& sim, uint32_t slot, const Order& order);
// An order ends when its target is out of play, or when `go_to` has arrived.
Intent obey(const BrainContext& context);

}  // namespace fpssim
