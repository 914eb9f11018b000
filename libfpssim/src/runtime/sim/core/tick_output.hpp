#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// What an actor pressed on a tick, whoever chose it.
struct AppliedInput {
  Input input{};
  bool given = false;  // by the caller
};

// What a tick tells its caller. It holds until the next tick that is given the same one.
struct TickOutput {
  TickOutput(const Model& model, Arena& arena)
      : living(model.capacity.actors, arena),
        inputs(arena.array<AppliedInput>(model.capacity.actors)),
        // One more for the event that says that the list is full, and one for the end of the game.
        events(model.event_room + 2, arena) {}

  BoundedList<uint32_t> living;    // the slots of those who were alive as it began, in id order
  std::span<AppliedInput> inputs;  // by slot
  BoundedList<Event> events;

  // An event that did not fit, while its fields are filled in, and who is to hear of each such.
  std::optional<Event> unlisted_event;
  void (*on_unlisted_event)(const SimView& sim, const Event& event) = nullptr;
};

}  // namespace fpssim
