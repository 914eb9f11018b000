#include "arguments.hpp"
#include "gil.hpp"
#include "inputs.hpp"
#include "module.hpp"
#include "names.hpp"

namespace bindings {
namespace {

using Clock = std::chrono::steady_clock;

// Up to this many ticks keep the GIL: winning it back from a busy thread takes 5 ms.
constexpr uint32_t short_step = 16;
constexpr std::chrono::milliseconds between_signal_checks{50};

// Steps one tick at a time, naming each tick's actors while their slots are still theirs.
class TickLoop {
 public:
  TickLoop(fps_world* world, StepInputs inputs, uint32_t ticks)
      : world_(world), inputs_(std::move(inputs)), ticks_left_(ticks) {}

  bool done() const { return ticks_left_ == 0; }

  // Needs no GIL.
  void tick() {
    run_with_follow_up([&] { step_by(1); }, [&] { collect_events(); });
    if (--ticks_left_ > 0 && ended()) ticks_left_ = 0;
  }

  void check_inputs() { step_by(0); }

  void add_events_to(py::list& event_lists) const {
    if (!events_.empty())
      event_lists.append(py::make_tuple(to_array<fps_event>(events_), names_.to_dict()));
  }

 private:
  void step_by(uint32_t ticks) {
    call(fps_world_step, world_, data_or_null(inputs_.inputs), sizeof(fps_input),
         data_or_null(inputs_.actors), inputs_.inputs.size(), ticks);
  }

  void collect_events() {
    const size_t before = events_.size();
    append_list(events_, fps_world_events, world_);
    for (const fps_event& event : std::span(events_).subspan(before)) {
      names_.learn(world_, event.actor);
      names_.learn(world_, event.other);
    }
  }

  bool ended() const {
    return call_for<fps_world_info>(fps_world_get_info, world_).status != FPS_PLAYING;
  }

  fps_world* world_;
  StepInputs inputs_;
  uint32_t ticks_left_;
  std::vector<fps_event> events_;
  ActorNames names_;
};

void run_interruptibly(TickLoop& loop) {
  while (!loop.done()) {
    raise_pending_signals();
    without_gil([&] {
      const auto deadline = Clock::now() + between_signal_checks;
      while (!loop.done() && Clock::now() < deadline) loop.tick();
    });
  }
}

// The events go into the caller's list, so that they outlive an exception here or just after.
void step_world(World& self, py::handle inputs, py::handle ticks, py::list event_lists) {
  const auto world = self.borrow();
  const uint32_t count = to_count(ticks, "ticks");
  TickLoop loop(world, read_inputs(world, inputs), count);
  for (const py::object& held : std::exchange(self.held_events, {})) event_lists.append(held);
  try {
    if (count == 0) loop.check_inputs();
    if (count > short_step) run_interruptibly(loop);
    while (!loop.done()) loop.tick();
  } catch (...) {
    loop.add_events_to(event_lists);
    throw;
  }
  loop.add_events_to(event_lists);
}

void hold_events(World& self, const py::list& event_lists) {
  for (const py::handle events : event_lists)
    self.held_events.push_back(py::reinterpret_borrow<py::object>(events));
}

}  // namespace

void bind_world_step(py::class_<World>& world_class) {
  world_class.def("step", step_world).def("hold_events", hold_events);
}

}  // namespace bindings
