#include "host/record/backlog.hpp"

namespace fpssim {
namespace {

constexpr uint32_t deepest_backlog = 128;              // ticks
constexpr size_t largest_backlog = size_t{64} << 20U;  // bytes

}  // namespace

Backlog::Change& Backlog::hold(const Sim& sim) {
  const size_t bytes = sim.model.layout.bytes;
  while (count_ > 0 && (sim.now() - held_[0].tick > depth_ || count_ * bytes > largest_backlog))
    record_oldest();
  if (count_ == held_.size()) held_.emplace_back();
  Change& change = held_[count_];
  change.state.assign(sim.state.data(), sim.state.data() + bytes);
  change.tick = sim.now();
  ++count_;
  return change;
}

void Backlog::record_oldest() {
  Change& change = held_.emplace_back(std::move(held_.front()));
  held_.pop_front();
  --count_;
  const SimView then = workspace_.load(change.state.data());
  if (change.edit) return recorder_.add_edit(then, *change.edit);
  recorder_.add_tick(then, change.inputs, change.events);
}

void Backlog::flush() {
  while (count_ > 0) record_oldest();
}

void Backlog::add_edit(const Sim& sim, const Edit& edit) {
  if (!is_jump(edit)) {
    hold(sim).edit = std::make_unique<Edit>(edit);
    return;
  }
  flush();
  recorder_.add_edit(sim, edit);
}

void Backlog::add_tick(const Sim& sim) {
  Change& change = hold(sim);
  change.edit.reset();
  change.inputs.clear();
  append_inputs(change.inputs, sim, sim.output);
  change.events.assign(sim.output.events.begin(), sim.output.events.end());
}

void Backlog::add_restore(const Sim& sim) {
  for (size_t kept = count_; kept > 0; --kept) {
    const Change& change = held_[kept - 1];
    if (change.tick != sim.now() ||
        std::memcmp(change.state.data(), sim.state.data(), change.state.size()) != 0)
      continue;
    count_ = kept;
    return;
  }
  flush();
  const uint32_t undone = recorder_.add_restore(sim);
  depth_ = std::max(depth_, std::min(undone + 2, deepest_backlog));
}

}  // namespace fpssim
