// Some of a scenario's players, playing a task.
#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>

#include "arguments.hpp"
#include "arrays.hpp"
#include "batch.hpp"
#include "gil.hpp"
#include "module.hpp"
#include "names.hpp"
#include "progress_monitor.hpp"

namespace bindings {
namespace {

using Shape = std::vector<py::ssize_t>;

Shape extended(Shape shape, py::ssize_t last) {
  shape.push_back(last);
  return shape;
}

Shape without_ones(Shape shape) {
  std::erase(shape, 1);
  return shape;
}

// A copy, because another thread could write to the array while the GIL is released.
std::vector<float> read_actions(py::handle value, const Shape& shape) {
  if (value.is_none()) return {};
  const py::array given = py::array::ensure(value);
  if (given && std::string_view("biuf").find(given.dtype().kind()) != std::string_view::npos &&
      without_ones({given.shape(), given.shape() + given.ndim()}) == without_ones(shape)) {
    const py::array_t<float, py::array::c_style | py::array::forcecast> numbers(given);
    return {numbers.data(), numbers.data() + numbers.size()};
  }
  py::list lengths;
  for (const py::ssize_t length : without_ones(shape)) lengths.append(length);
  const std::string expected =
      lengths.empty() ? "a number"
                      : "numbers with shape " + std::string(py::str(py::tuple(lengths)));
  throw_argument_error("actions", expected.c_str(), value);
}

// Memory for observations, which is used again once nothing refers to it. The allocator would give
// large arrays back to the system, and new pages take longer to map than a picture takes to draw.
class ArrayPool {
 public:
  py::array_t<float> take(const Shape& shape) {
    const py::ssize_t size =
        std::reduce(shape.begin(), shape.end(), py::ssize_t{1}, std::multiplies());
    if (size < least_size || size > most_size) return py::array_t<float>(shape);
    auto spare = std::ranges::find_if(buffers_, [&](const py::array_t<float>& buffer) {
      return buffer.ref_count() == 1 && buffer.size() == size;
    });
    if (spare == buffers_.end()) {
      py::array_t<float> fresh(size);
      if (buffers_.size() == most_buffers) buffers_.erase(buffers_.begin());
      spare = buffers_.insert(buffers_.end(), std::move(fresh));
    }
    const py::array_t<float> buffer = *spare;
    return py::array_t<float>(shape, buffer.data(), buffer);
  }

 private:
  static constexpr py::ssize_t least_size = 1 << 14;
  static constexpr py::ssize_t most_size = 1 << 26;
  // A step's observations and final ones, while the caller still holds those of the step before.
  static constexpr size_t most_buffers = 4;

  std::vector<py::array_t<float>> buffers_;
};

// What a step writes, for rows of any shape.
struct Results {
  Results(const Shape& rows, const fps_task_info& info, py::handle reused, bool has_final,
          ArrayPool& pool)
      : observations(reused.is_none() ? pool.take(extended(rows, info.observation_size))
                                      : py::reinterpret_borrow<py::array_t<float>>(reused)),
        rewards(rows),
        terms(extended(rows, info.reward_terms)),
        terminated(rows),
        truncated(rows),
        endings(new_array<fps_ending>(rows)) {
    if (has_final) final_observations = pool.take(extended(rows, info.observation_size));
    if (!py::isinstance<py::array_t<float, py::array::c_style>>(observations) ||
        observations.size() != rewards.size() * info.observation_size)
      throw_argument_error("out", "the observations of an earlier step", reused);
  }

  void point_to(fps_step& step) {
    step.observations = observations.mutable_data();
    step.rewards = rewards.mutable_data();
    step.reward_terms = terms.mutable_data();
    step.terminated = reinterpret_cast<uint8_t*>(terminated.mutable_data());
    step.truncated = reinterpret_cast<uint8_t*>(truncated.mutable_data());
    step.endings = items_of<fps_ending>(endings);
    if (final_observations) step.final_observations = final_observations->mutable_data();
  }

  py::tuple with(const py::object& extra) const {
    return py::make_tuple(observations, rewards, terms, terminated, truncated, endings,
                          final_observations ? py::object(*final_observations) : py::none(), extra);
  }

  py::array_t<float> observations;
  py::array_t<double> rewards;
  py::array_t<double> terms;
  py::array_t<bool> terminated;
  py::array_t<bool> truncated;
  py::array endings;
  std::optional<py::array_t<float>> final_observations;
};

class Agents {
 public:
  Agents(const py::object& task, const py::list& players)
      : owner_(task),
        task_(task.cast<const Task&>().get()),
        info_(call_for<fps_task_info>(fps_task_get_info, task_)),
        term_names_(names_in<Task, fps_task_term_name>(task.cast<const Task&>())) {
    for (const py::handle player : players) players_.push_back(to_count(player, "player"));
    for (uint32_t i = 0; i < info_.sensors; ++i) {
      const auto sensor = call_for<fps_sensor_info>(fps_task_sensor, task_, i);
      Shape shape(sensor.shape, std::find(sensor.shape, std::end(sensor.shape), 0));
      sensors_.push_back(
          {decode(sensor.name), sensor.offset, std::move(shape), sensor.is_bytes != 0});
    }
  }

  // A view for each sensor. Only the last axis has to be contiguous.
  py::dict split(const py::array& flat) const {
    const py::ssize_t last = flat.ndim() - 1;
    if (!py::isinstance<py::array_t<float>>(flat) || last < 0 ||
        flat.shape(last) != info_.observation_size ||
        (flat.size() > 0 && flat.shape(last) > 1 && flat.strides(last) != sizeof(float)))
      throw_argument_error("observations", "a float32 array whose last axis is a whole observation",
                           flat);
    py::dict views;
    for (const Sensor& sensor : sensors_) {
      Shape shape(flat.shape(), flat.shape() + last);
      Shape strides(flat.strides(), flat.strides() + last);
      shape.insert(shape.end(), sensor.shape.begin(), sensor.shape.end());
      strides.resize(shape.size());
      const py::dtype type = sensor.is_bytes ? py::dtype::of<uint8_t>() : flat.dtype();
      py::ssize_t stride = type.itemsize();
      for (auto axis = py::ssize_t(shape.size()) - 1; axis >= last; --axis)
        strides[axis] = std::exchange(stride, stride * shape[axis]);
      views[sensor.name] = py::array(type, std::move(shape), std::move(strides),
                                     static_cast<const float*>(flat.data()) + sensor.offset, flat);
    }
    return views;
  }

  py::array observe_actor(World& world, py::handle actor) const {
    const auto lease = world.borrow();
    py::array_t<float> flat(info_.observation_size);
    call_without_gil(fps_task_observe_world, task_, lease, to_actor(lease, actor),
                     flat.mutable_data());
    return flat;
  }

  py::array observe_batch(Batch& batch) const {
    py::array_t<float> flat =
        pool_.take(extended({py::ssize_t(batch.worlds), count()}, info_.observation_size));
    fps_step step = blank_step();
    step.observations = flat.mutable_data();
    call_without_gil(fps_task_observe_batch, task_, batch.handle.borrow(), &step, sizeof step);
    return flat;
  }

  py::tuple step_world(World& world, py::handle actions, uint32_t autoreset,
                       py::handle control) const {
    return run(fps_task_step_world, world.borrow(), {}, actions, autoreset, 0, py::none(), control);
  }

  py::tuple step_batch(Batch& batch, py::handle actions, uint32_t autoreset,
                       uint32_t max_episode_steps, py::handle out, py::handle control) const {
    py::tuple results = run(fps_task_step_batch, batch.handle.borrow(), {py::ssize_t(batch.worlds)},
                            actions, autoreset, max_episode_steps, out, control);
    forget_events(batch, {});
    return results;
  }

  py::array suggest_world(World& world) const {
    return suggest(fps_task_suggest_world, world.borrow(), {});
  }

  py::array suggest_batch(Batch& batch) const {
    return suggest(fps_task_suggest_batch, batch.handle.borrow(), {py::ssize_t(batch.worlds)});
  }

  // A step of the only agent, without the arrays that a batch needs.
  py::tuple step_single_agent(World& world, py::handle action, bool flatten) const {
    if (action.is_none() || count() != 1)
      throw_argument_error("the action", "numbers, for one agent", action);
    const bool is_index =
        info_.action_size == 1 && !py::isinstance<py::array>(action) && PyIndex_Check(action.ptr());
    const std::vector<float> numbers = is_index ? std::vector{to_float(action, "the action")}
                                                : read_actions(action, {info_.action_size});
    py::array_t<float> flat(info_.observation_size);
    std::vector<double> terms(info_.reward_terms);
    double reward = 0;
    std::array<uint8_t, 2> ended{};
    fps_ending ending{};
    fps_step step = blank_step();
    step.actions = numbers.data();
    step.observations = flat.mutable_data();
    step.rewards = &reward;
    step.reward_terms = terms.data();
    step.terminated = ended.data();
    step.truncated = &ended[1];
    step.endings = &ending;
    call_without_gil(fps_task_step_world, task_, world.borrow(), &step, sizeof step);
    py::dict named_terms;
    for (size_t i = 0; i < terms.size(); ++i) named_terms[term_names_[i]] = terms[i];
    return py::make_tuple(
        flatten ? py::object(flat) : split(flat), reward, ended[0] != 0, ended[1] != 0, named_terms,
        ending.ended != 0 ? py::object(to_array<fps_ending>({&ending, 1})) : py::none());
  }

  py::tuple transitions(const Replay& replay) const {
    fps_step step = blank_step();
    size_t steps = 0;
    ProgressMonitor monitor;
    const Replay watched = monitor.watch(replay);
    monitor.run(fps_task_replay, task_, watched.get(), &step, sizeof step, nullptr, 0, &steps);
    const Shape rows{py::ssize_t(steps), count()};
    ArrayPool once;
    Results results(rows, info_, py::none(), true, once);
    results.point_to(step);
    py::array_t<float> actions(extended(rows, info_.action_size));
    monitor.run(fps_task_replay, task_, watched.get(), &step, sizeof step, actions.mutable_data(),
                size_t{steps}, &steps);
    return results.with(actions);
  }

 private:
  struct Sensor {
    py::str name;
    size_t offset;
    Shape shape;
    bool is_bytes;
  };

  py::ssize_t count() const { return py::ssize_t(players_.size()); }

  fps_step blank_step() const {
    if (players_.empty())
      throw Failure(FPS_ERROR_INPUT, "the scenario has no player for an agent to be");
    return {.players = players_.data(),
            .agents = uint32_t(players_.size()),
            .ending_stride = sizeof(fps_ending)};
  }

  template <class Function, class Handle>
  py::tuple run(Function function, const Handle& handle, const Shape& worlds, py::handle actions,
                uint32_t autoreset, uint32_t max_episode_steps, py::handle out,
                py::handle control) const {
    fps_step step = blank_step();
    const Shape rows = extended(worlds, count());
    const std::vector<float> numbers = read_actions(actions, extended(rows, info_.action_size));
    Results results(rows, info_, out, autoreset == FPS_AUTORESET_SAME_STEP, pool_);
    py::array_t<bool> restarted(worlds);
    results.point_to(step);
    step.autoreset = autoreset;
    step.max_episode_steps = max_episode_steps;
    step.actions = data_or_null(numbers);
    const auto controlled = copy_items<uint8_t>(control, results.rewards.size(), "control");
    step.control = data_or_null(controlled);
    step.restarted = reinterpret_cast<uint8_t*>(restarted.mutable_data());
    call_without_gil(function, task_, handle, &step, sizeof step);
    return results.with(restarted);
  }

  template <class Function, class Handle>
  py::array suggest(Function function, const Handle& handle, const Shape& worlds) const {
    const fps_step step = blank_step();
    py::array_t<float> actions(extended(extended(worlds, count()), info_.action_size));
    call_without_gil(function, task_, handle, &step, sizeof step, actions.mutable_data());
    return actions;
  }

  py::object owner_;
  const fps_task* task_;
  fps_task_info info_;
  py::tuple term_names_;
  std::vector<uint32_t> players_;
  std::vector<Sensor> sensors_;
  mutable ArrayPool pool_;  // the GIL guards it
};

}  // namespace

void bind_agents(py::module_& module) {
  py::class_<Agents>(module, "Agents")
      .def(py::init<const py::object&, const py::list&>())
      .def("split", &Agents::split)
      .def("observe_actor", &Agents::observe_actor)
      .def("observe_batch", &Agents::observe_batch)
      .def("step_world", &Agents::step_world)
      .def("step_batch", &Agents::step_batch)
      .def("suggest_world", &Agents::suggest_world)
      .def("suggest_batch", &Agents::suggest_batch)
      .def("step_single_agent", &Agents::step_single_agent)
      .def("transitions", &Agents::transitions);
}

}  // namespace bindings
