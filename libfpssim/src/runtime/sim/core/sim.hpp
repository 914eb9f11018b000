// What a tick or an edit works on.
#pragma once

#include "runtime/sim/core/scratch.hpp"
#include "runtime/sim/core/sim_view.hpp"
#include "runtime/sim/core/tick_output.hpp"

namespace fpssim {

// It reads as a SimView does. A row is written only by its owner, through that folder's rows.hpp;
// everybody else calls the owner's verbs.
class Sim : public SimView {
 public:
  Sim(const Model& its_model, std::byte* data, Scratch& its_scratch, TickOutput& its_output)
      : SimView(its_model, data, its_scratch), output(its_output) {}

  TickOutput& output;

  // For rows.hpp. The constructor was given this memory as writable.
  template <class Row>
  Row& writable(const Row& row) const {
    return const_cast<Row&>(row);
  }
  State writable() const { return {model.layout, const_cast<std::byte*>(state.data())}; }

  const Input& input(uint32_t slot) const { return output.inputs[slot].input; }

  // Returns the event for further fields to be filled in.
  Event& emit(fps_event_kind kind, uint32_t actor_id, uint32_t other_id, Vec3 position,
              Vec3 normal = {}, float amount = 0) const;
  bool has_listeners() const { return scratch.keenest_hearing > 0 || model.capacity.sounds > 0; }
  // It is heard later in the tick.
  void make_noise(const Noise& noise) const {
    if (has_listeners() && noise.range > 0) scratch.noises.push_back(noise);
  }
  // Cuts the list down to `capacity.events`, once the triggers have heard it.
  void finish_events() const;
  // Emits those that statements have caused since the last tick.
  void report_pending_events() const;

  // Runs work(sim) with a Sim whose events wait in the state for the next tick, as an edit's do.
  template <class Work>
  void deferring_events(Work work) const {
    Sim deferring = *this;
    std::optional<Event> latest;
    deferring.deferred_ = &latest;
    work(deferring);
    deferring.store_deferred_event();
  }

  // Runs work(), and then puts the state back as it was.
  template <class Work>
  void trying(Work work) const {
    std::ranges::copy(std::span(state.data(), model.layout.bytes), scratch.spare_state.data());
    work();
    writable().copy_from(scratch.spare_state.data());
    load_scratch(*this);
  }

 private:
  void store_deferred_event() const;
  // Gives the last event that the list had no room for to `output.on_unlisted_event`.
  void hand_over_unlisted_event() const;

  std::optional<Event>* deferred_ = nullptr;  // the latest, while its fields are filled in
};

inline EventFields fields_of(const SimView& sim, const Event& event) {
  const Vec3 position = sim.local({event.position[0], event.position[1], event.position[2]});
  return {event.actor,    event.other,  event.object, event.state,
          event.previous, event.amount, position};
}

}  // namespace fpssim
