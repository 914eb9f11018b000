#include "runtime/sim/core/sim.hpp"

namespace fpssim {
namespace {

Event list_is_full(uint32_t tick) {
  return {.amount = FPS_CAPACITY_EVENTS, .tick = tick, .kind = FPS_EVENT_FULL};
}

}  // namespace

Event& Sim::emit(fps_event_kind kind, uint32_t actor_id, uint32_t other_id, Vec3 position,
                 Vec3 normal, float amount) const {
  Event event{.amount = amount,
              .tick = now(),
              .kind = static_cast<uint32_t>(kind),
              .actor = actor_id,
              .other = other_id};
  store(event.position, world(position));
  store(event.normal, normal);
  if (deferred_ != nullptr) {
    store_deferred_event();
    return deferred_->emplace(event);
  }
  BoundedList<Event>& events = output.events;
  if (events.size() < model.event_room || kind == FPS_EVENT_END) return events.push_back(event);
  if (events.size() == model.event_room) events.push_back(list_is_full(now()));
  hand_over_unlisted_event();
  return output.unlisted_event.emplace(event);
}

void Sim::finish_events() const {
  hand_over_unlisted_event();
  BoundedList<Event>& events = output.events;
  const auto room = static_cast<size_t>(model.capacity.events);
  if (room == model.event_room || events.size() <= room) return;
  const Event last = events.back();
  const bool has_ended = last.kind == FPS_EVENT_END;
  if (has_ended) events.pop_back();
  const bool is_cut = events.size() > room;
  for (size_t i = room; i < events.size() && output.on_unlisted_event != nullptr; ++i)
    output.on_unlisted_event(*this, events[i]);
  while (events.size() > room) events.pop_back();
  if (is_cut) events.push_back(list_is_full(now()));
  if (has_ended) events.push_back(last);
}

void Sim::store_deferred_event() const {
  const std::optional<Event> event = std::exchange(*deferred_, std::nullopt);
  const std::span<PendingEvent> rows = writable().rows<PendingEvent>();
  if (!event || rows.empty()) return;
  // The last row is kept for saying that the rest are in use.
  const auto row = std::ranges::partition_point(rows.first(rows.size() - 1), &PendingEvent::kind);
  *row = row != rows.end() - 1
             ? PendingEvent{event->kind, fields_of(*this, *event)}
             : PendingEvent{FPS_EVENT_FULL, {.amount = FPS_CAPACITY_PENDING_EVENTS}};
}

void Sim::report_pending_events() const {
  for (PendingEvent& row : writable().rows<PendingEvent>()) {
    if (row.kind == 0) break;
    const auto [kind, fields] = std::exchange(row, {});
    Event& event = emit(static_cast<fps_event_kind>(kind), fields.actor, fields.other,
                        fields.position, {}, fields.amount);
    event.object = fields.object;
    event.state = fields.state;
    event.previous = fields.previous;
  }
}

void Sim::hand_over_unlisted_event() const {
  if (output.unlisted_event && output.on_unlisted_event != nullptr)
    output.on_unlisted_event(*this, *output.unlisted_event);
  output.unlisted_event.reset();
}

}  // namespace fpssim
