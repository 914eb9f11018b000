

#include "host/world/world.hpp"

#include "compiler/support/error.hpp"
#include "host/edit/lookup.hpp"
#include "host/edit/refusals.hpp"
#include "host/record/state/actor_state.hpp"
#include "host/world/input_checks.hpp"
#include "runtime/sim/logic/evaluation.hpp"
#include "runtime/sim/tick.hpp"

namespace fpssim {

World::World(ScenarioPtr scenario, const fps_allocator& allocator)
    : scenario_(std::move(scenario)),
      block_(scenario_->layout.bytes, allocator),
      workspace_(*scenario_, allocator),
      inputs_(allocator),
      events_(allocator) {
  inputs_.reserve(scenario_->capacity.actors);
  events_.reserve(sim().output.events.capacity());
}

World::World(ScenarioPtr scenario, uint64_t seed, const fps_allocator& allocator)
    : World(std::move(scenario), allocator) {
  start_or_throw(sim(), seed, FPS_ANY_LEVEL);
}

World::World(ScenarioPtr scenario, const std::byte* state, const fps_allocator& allocator)
    : World(std::move(scenario), allocator) {
  this->state().copy_from(state);
  load_scratch(sim());
}

void World::drive_slot(uint32_t slot, const Input& input) {
  check_input(*scenario_, input);
  if (slot != no_slot) inputs_.push_back({slot, input});
}

void World::drive_actor(const Sim& sim, uint32_t id, const Input& input) {
  // One whose slot has been used again is dead, and its input is ignored like any such.
  const bool has_existed = id != 0 && id <= sim.game().last_id;
  drive_slot(has_existed ? sim.slot_of(id) : require_actor(sim, id), input);
}

void World::drive_player(const Sim& sim, uint32_t player, const Input& input) {
  if (const uint32_t slot = sim.slot_of_player(player); slot != no_slot)
    return drive_slot(slot, input);
  if (player >= static_cast<uint32_t>(scenario_->capacity.players)) {
    throw Error(player == 0 ? "there is no player; give the input to an actor by name or id"
                            : "there is no player " + std::to_string(player));
  }
  check_input(*scenario_, input);
}

void World::step(uint32_t ticks) {
  events_.clear();
  const Sim now = sim();
  for (uint32_t i = 0; i < ticks && is_playing(now.game()); ++i) {
    tick(now, inputs_);
    after_tick(now);
    report_failure();
  }
}

void World::step_without_report() {
  events_.clear();
  const Sim now = sim();
  tick(now, inputs_);
  after_tick(now);
}

void World::step(const TaskStep& task_step) {
  check_actions(task_step, 1);
  events_.clear();
  const Sim now = sim();
  const auto restart = [&] { apply(next_episode(now, task_step.task())); };
  task_step.run(
      now, 0, told_, [&] { after_tick(now); }, restart);
  report_failure();
}

void World::after_tick(const Sim& sim) {
  events_.insert(events_.end(), sim.output.events.begin(), sim.output.events.end());
  recording_.add_tick(sim);
}

uint32_t World::edit(const Edit& edit) {
  const uint32_t id = apply(edit);
  report_failure();
  return id;
}

uint32_t World::apply(const Edit& edit) {
  const uint32_t id = apply_edit(sim(), edit);
  told_.is_edited = true;
  if (edit.kind == EditKind::reset) {
    events_.clear();
    told_ = {};
  }
  recording_.add_edit(sim(), edit);
  return id;
}

void World::restore(const Snapshot& snapshot) {
  std::vector<std::byte> decoded;
  restore(snapshot.state_for(*scenario_, decoded));
}

void World::restore(const std::byte* saved) {
  restore_without_report(saved);
  report_failure();
}

void World::restore_without_report(const std::byte* saved) {
  state().copy_from(saved);
  load_scratch(sim());
  events_.clear();
  told_ = {};
  recording_.add_restore(sim());
}

void World::refuse_if_recording() const {
  if (is_recording()) throw Error("a replay cannot hold one actor's prediction; record the server");
}

uint32_t World::set_actor_state(std::string_view bytes) {
  refuse_if_recording();
  const uint32_t id = load_actor_state(sim(), bytes);
  told_.is_edited = true;
  return id;
}

void World::step_actor(uint32_t id, const Input& input) {
  refuse_if_recording();
  check_input(*scenario_, input);
  const Sim now = sim();
  const uint32_t slot = require_actor(now, id);
  events_.clear();
  if (!is_playing(now.game())) return;
  predict_actor(now, {slot, input});
  told_.is_edited = true;
  for (const Event& event : now.output.events) {
    if (event.actor == id || event.other == id) events_.push_back(event);
  }
}

void World::stop_recording() {
  recording_.stop(sim());
  report_failure();
}

}  // namespace fpssim
