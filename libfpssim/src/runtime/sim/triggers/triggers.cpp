
#include "runtime/sim/triggers/triggers.hpp"

#include "runtime/sim/logic/hit_fields.hpp"
#include "runtime/sim/space/team_queries.hpp"
#include "runtime/sim/triggers/rows.hpp"
#include "runtime/sim/triggers/statements.hpp"

namespace fpssim {
namespace {

enum class Occasion : uint8_t { tick, new_round, new_game };

class TriggerRunner {
 public:
  TriggerRunner(const Sim& sim, Occasion occasion)
      : sim_(sim),
        logic_(sim.model.logic),
        in_tick_(occasion != Occasion::new_game),
        evaluations_(occasion == Occasion::tick ? 0 : 1U << 31U) {}

  void offer(uint32_t on, const EventFields& event) {
    const auto listeners_for = [&](uint32_t object) -> std::span<const Listener> {
      return {std::ranges::lower_bound(logic_.listeners[on], object, {}, &Listener::object),
              std::ranges::upper_bound(logic_.listeners[on], object, {}, &Listener::object)};
    };
    const ObjectSpec* object =
        event.object != 0 ? find_object(sim_.objects(), event.object).spec : nullptr;
    std::span<const Listener> general = listeners_for(0);
    std::span<const Listener> own =
        object != nullptr ? listeners_for(object->original) : general.first(0);
    while (!general.empty() || !own.empty()) {
      auto& next =
          own.empty() || (!general.empty() && general[0].trigger < own[0].trigger) ? general : own;
      const uint32_t index = std::exchange(next, next.subspan(1))[0].trigger;
      const TriggerSpec& trigger = logic_.triggers[index];
      if (trigger.level && trigger.level != level_index(sim_.model, sim_.game().level)) continue;
      if (trigger.every <= 1 || sim_.round_ticks() % trigger.every == 0)
        for_each_subject(index, event);
    }
  }

  void run_timers() {
    const std::span<Timer> timers = triggers::timers(sim_);
    const auto in_use =
        timers.first(std::ranges::partition_point(timers, &Timer::due_at) - timers.begin());
    remove_rows(in_use, [&](const Timer& timer) {
      if (timer.due_at <= sim_.now()) run(logic_.triggers[timer.trigger], timer.event, timer.team);
      return timer.due_at <= sim_.now();
    });
  }

  void run_script() {
    auto line = std::ranges::lower_bound(logic_.scripted, sim_.now(), {}, &ScriptedEdit::tick);
    for (; line != logic_.scripted.end() && line->tick == sim_.now(); ++line)
      run(line->trigger, {line->actor}, FPS_NO_TEAM);
  }

 private:
  void for_each_subject(uint32_t index, EventFields event) {
    switch (logic_.triggers[index].for_each) {
      case ForEach::none: return consider(index, event, FPS_NO_TEAM);
      case ForEach::team:
        return for_each_score(sim_, [&](const Team& team) { consider(index, event, team.number); });
      case ForEach::actor: break;
    }
    // The event's own actor becomes `other`. Those whom the statements spawn are left out.
    event.other = event.actor;
    const uint32_t last_id = sim_.game().last_id;
    for (const Actor& actor : sim_.state.rows<Actor>()) {
      event.actor = actor.id;
      if (actor.alive() && actor.id <= last_id) consider(index, event, FPS_NO_TEAM);
    }
  }

  Evaluation begin(const EventFields& event, int32_t team) {
    return {sim_, event, team, ++evaluations_, nullptr, in_tick_ ? &sim_ : nullptr};
  }

  void consider(uint32_t index, const EventFields& event, int32_t team) {
    const TriggerSpec& trigger = logic_.triggers[index];
    if (trigger.once && triggers::state(sim_, index).spent != 0) return;
    if (is_given(trigger.condition)) {
      Evaluation in = begin(event, team);
      const bool holds = in.number(trigger.condition) != 0;
      if (in.has_failed())
        return reporting([&](const Sim& sim) { report_failure(sim, in, trigger.name, 0); });
      if (!holds) return;
    }
    if (trigger.once) triggers::state(sim_, index).spent = 1;
    if (trigger.delay == 0) return run(trigger, event, team);
    const std::span<Timer> timers = triggers::timers(sim_);
    const auto timer = std::ranges::partition_point(timers, &Timer::due_at);
    if (timer == timers.end())
      return reporting([&](const Sim& sim) {
        sim.emit(FPS_EVENT_FULL, event.actor, 0, event.position, {}, FPS_CAPACITY_TIMERS);
      });
    *timer = {sim_.now() + trigger.delay, index, team != FPS_NO_TEAM ? team : 0, event};
  }

  void run(const TriggerSpec& trigger, const EventFields& event, int32_t team) {
    if (in_tick_) {
      Event& fired = sim_.emit(FPS_EVENT_TRIGGER, event.actor, event.other, event.position);
      fired.object = event.object;
      fired.state = trigger.name;
    }
    Evaluation in = begin(event, team);
    for (uint32_t i = 0; i < trigger.statements.size(); ++i) {
      run_statement(sim_, in, trigger.statements[i]);
      if (in.has_failed())
        return reporting([&](const Sim& sim) { report_failure(sim, in, trigger.name, i + 1); });
    }
  }

  template <class Report>
  void reporting(Report report) const {
    in_tick_ ? report(sim_) : sim_.deferring_events(report);
  }

  const Sim& sim_;
  const Logic& logic_;
  bool in_tick_;          // a tick's list of events is open
  uint64_t evaluations_;  // numbers their random streams
};

}  // namespace

void run_triggers(const Sim& sim) {
  if (!sim.model.logic.has_statements()) return;
  TriggerRunner runner(sim, Occasion::tick);
  // Those that the triggers add to the list are heard by none.
  for (const Event& event : std::span(sim.output.events.begin(), sim.output.events.end())) {
    const bool is_about_the_list =
        event.kind == FPS_EVENT_FULL && event.amount == static_cast<float>(FPS_CAPACITY_EVENTS);
    if (!sim.model.logic.listeners[event.kind].empty() && !is_about_the_list)
      runner.offer(event.kind, with_hit(fields_of(sim, event), event));
  }
  runner.run_timers();
  runner.run_script();
  runner.offer(on_tick, {});
}

void run_start_triggers(const Sim& sim) {
  TriggerRunner(sim, Occasion::new_game).offer(on_start, {});
}

void announce_round(const Sim& sim) {
  std::ranges::fill(triggers::timers(sim), Timer{});
  const auto finished = static_cast<float>(sim.state.rows<Round>()[0].finished);
  const Event& event = sim.emit(FPS_EVENT_ROUND, 0, 0, sim.local({}), {}, finished);
  TriggerRunner runner(sim, Occasion::new_round);
  runner.offer(FPS_EVENT_ROUND, fields_of(sim, event));
  runner.offer(on_start, {});
}

}  // namespace fpssim
