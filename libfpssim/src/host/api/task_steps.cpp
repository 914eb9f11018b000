// Playing a task on a world, a batch or a replay.
#include "host/api/handles.hpp"
#include "host/edit/lookup.hpp"
#include "host/record/transitions.hpp"
#include "host/world/input_checks.hpp"
#include "runtime/sense/sensors.hpp"
#include "runtime/task/teacher.hpp"

using namespace fpssim;

namespace {

const TaskSpec& task_for(const fps_task* task, const ScenarioPtr& model) {
  // A stored scenario may have other capacities than the same one compiled today.
  const Scenario& own = *required(task, "task").scenario;
  if (own.hash != model->hash || own.capacity.actors != model->capacity.actors)
    throw Error("the task is of another scenario");
  return task->spec;
}

TaskStep step_for(const fps_task* task, const ScenarioPtr& model, const fps_step* step,
                  size_t size) {
  const fps_step arrays = read_options(&required(step, "step"), size);
  if (arrays.endings != nullptr) check_stride(arrays.ending_stride, "ending_stride");
  const TaskStep task_step(*model, task_for(task, model), arrays);
  check_agents(*model, task_step);
  return task_step;
}

TaskStep teaching_step_for(const fps_task* task, const ScenarioPtr& model, const fps_step* step,
                           size_t size) {
  if (!model->task.params.teacher)
    throw Error(R"(for suggestions, the scenario's own task needs "teacher": true)");
  return step_for(task, model, step, size);
}

}  // namespace

fps_status fps_task_step_world(const fps_task* task, fps_world* world, const fps_step* step,
                               size_t size, fps_error* error) {
  return guarded(error, [&] {
    World& self = world_of(world);
    self.step(step_for(task, self.scenario(), step, size));
  });
}

fps_status fps_task_step_batch(const fps_task* task, fps_batch* batch, const fps_step* step,
                               size_t size, fps_error* error) {
  return guarded(error, [&] {
    Batch& self = batch_of(batch);
    self.step(step_for(task, self.scenario(), step, size));
  });
}

fps_status fps_task_reset_world(const fps_task* task, fps_world* world, const uint64_t* seed,
                                int32_t level, fps_error* error) {
  return guarded(error, [&] {
    World& self = world_of(world);
    Edit edit = next_episode(self.sim(), task_for(task, self.scenario()));
    edit.level = level;
    if (seed != nullptr) edit.seed = *seed;
    self.edit(edit);
  });
}

fps_status fps_task_reset_batch(const fps_task* task, fps_batch* batch, const uint8_t* mask,
                                const uint64_t* seeds, const int32_t* levels, fps_error* error) {
  return guarded(error, [&] {
    Batch& self = batch_of(batch);
    self.reset(task_for(task, self.scenario()), mask, seeds, levels);
  });
}

fps_status fps_task_observe_world(const fps_task* task, const fps_world* world, uint32_t actor,
                                  float* out, fps_error* error) {
  return guarded(error, [&] {
    const World& self = world_of(world);
    const Sim sim = self.sim();
    observe(sim, require_actor(sim, actor), task_for(task, self.scenario()), &required(out, "out"));
  });
}

fps_status fps_task_observe_batch(const fps_task* task, const fps_batch* batch,
                                  const fps_step* step, size_t size, fps_error* error) {
  return guarded(error, [&] {
    const Batch& self = batch_of(batch);
    const TaskStep task_step = step_for(task, self.scenario(), step, size);
    self.for_each([&](uint32_t world, const Sim& sim) { task_step.observe(sim, world); });
  });
}

fps_status fps_task_suggest_world(const fps_task* task, fps_world* world, const fps_step* step,
                                  size_t size, float* actions, fps_error* error) {
  return guarded(error, [&] {
    const World& self = world_of(world);
    suggest_actions(self.sim(), teaching_step_for(task, self.scenario(), step, size), 0,
                    &required(actions, "actions"));
  });
}

fps_status fps_task_suggest_batch(const fps_task* task, fps_batch* batch, const fps_step* step,
                                  size_t size, float* actions, fps_error* error) {
  return guarded(error, [&] {
    const Batch& self = batch_of(batch);
    const TaskStep task_step = teaching_step_for(task, self.scenario(), step, size);
    required(actions, "actions");
    self.for_each(
        [&](uint32_t world, const Sim& sim) { suggest_actions(sim, task_step, world, actions); });
  });
}

fps_status fps_task_replay(const fps_task* task, const fps_replay* replay, const fps_step* step,
                           size_t size, float* actions, size_t capacity, size_t* count,
                           fps_error* error) {
  return guarded(error, [&] {
    const Replay& self = replay_of(replay);
    const TaskStep task_step = step_for(task, scenario_of(self), step, size);
    size_t& total = required(count, "count");
    total = reading(self, [&] {
      return list_transitions(self, task_step, actions, capacity, Progress(replay->listener));
    });
  });
}
