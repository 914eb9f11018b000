#include "runtime/sim/core/sim.hpp"

namespace fpssim {

Event& Sim::emit(fps_event_kind kind, uint32_t actor_id, uint32_t other_id, Vec3 position,
                 Vec3 normal, float amount) const {
  BoundedList<Event>& events = output.events;
  const auto room = static_cast<size_t>(model.capacity.events);
  const bool is_full = events.size() >= room && kind != FPS_EVENT_END;
  if (is_full) {
    if (events.size() == room)
      events.push_back({.amount = FPS_CAPACITY_EVENTS, .tick = now(), .kind = FPS_EVENT_FULL});
    hand_over_unlisted_event();
  }
  Event event{.amount = amount,
              .tick = now(),
              .kind = static_cast<uint32_t>(kind),
              .actor = actor_id,
              .other = other_id};
  store(event.position, world(position));
  store(event.normal, normal);
  return is_full ? output.unlisted_event.emplace(event) : events.push_back(event);
}

void Sim::hand_over_unlisted_event() const {
  if (output.unlisted_event && output.on_unlisted_event != nullptr)
    output.on_unlisted_event(*this, *output.unlisted_event);
  output.unlisted_event.reset();
}

}  // namespace fpssim
