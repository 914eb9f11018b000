#include "world/world.hpp"

#include "io/error.hpp"
#include "io/text.hpp"
#include "sim/names.hpp"
#include "sim/reset.hpp"
#include "sim/tick.hpp"

namespace fpssim {

World::World(ModelPtr model, const fps_allocator& allocator)
    : model_(std::move(model)), block_(model_->layout.bytes, allocator), scratch_(*model_) {
  drives_.reserve(model_->capacity.actors);
  events_.reserve(scratch_.events.capacity());
}

World::World(ModelPtr model, uint64_t seed, const fps_allocator& allocator)
    : World(std::move(model), allocator) {
  reset(sim(), seed, FPS_ANY_LEVEL);
}

World::World(ModelPtr model, const std::byte* state, const fps_allocator& allocator)
    : World(std::move(model), allocator) {
  this->state().copy_from(state);
}

World::~World() {
  try {
    stop_recording();
  } catch (const std::exception&) {
    // There is nobody to tell. The file opens as one that was cut short.
    return;
  }
}

template <class Write>
void World::with_recorder(Write write) {
  if (!recorder_) return;
  try {
    write(*recorder_);
  } catch (const Error& error) {
    const std::unique_ptr<Recorder> failed = std::move(recorder_);
    throw Error(printable(failed->path()) + ": " + error.what() + "; the recording has stopped",
                Fault::replay);
  } catch (...) {
    recorder_.reset();
    throw;
  }
}

void World::drive_slot(uint32_t slot, const Input& input) {
  check_input(input);
  if (slot != no_slot) drives_.push_back({slot, input});
}

void World::drive_actor(const Sim& sim, uint32_t id, const Input& input) {
  // One whose slot has been used again is dead, and its input is ignored like any such.
  const bool has_existed = id != 0 && id <= sim.game().last_id;
  drive_slot(has_existed ? sim.slot_of(id) : require_actor(sim, id), input);
}

void World::drive_player(const Sim& sim, uint32_t player, const Input& input) {
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).seat == player + 1) return drive_slot(slot, input);
  }
  if (player >= static_cast<uint32_t>(model_->capacity.players)) {
    throw Error(player == 0 ? "there is no player; give the input to an actor by name or id"
                            : "there is no player " + std::to_string(player));
  }
  check_input(input);
}

void World::step(uint32_t ticks) {
  events_.clear();
  const Sim now = sim();
  for (uint32_t i = 0; i < ticks && is_playing(now.game()); ++i) {
    tick(now, drives_);
    events_.insert(events_.end(), scratch_.events.begin(), scratch_.events.end());
    with_recorder([&](Recorder& recorder) { recorder.add_tick(now); });
  }
}

uint32_t World::edit(const Edit& edit) {
  const uint32_t id = apply_edit(sim(), edit);
  if (edit.kind == EditKind::reset) events_.clear();
  with_recorder([&](Recorder& recorder) { recorder.add_edit(sim(), edit); });
  return id;
}

void World::restore(const Snapshot& snapshot) {
  std::vector<std::byte> decoded;
  state().copy_from(snapshot.state_for(*model_, decoded));
  events_.clear();
  with_recorder([&](Recorder& recorder) { recorder.add_restore(sim()); });
}

void World::record(const std::string& path, bool has_track) {
  if (recorder_)
    throw Error("the world is already recording to " + in_quotes(recorder_->path()), Fault::replay);
  recorder_ = concerning(printable(path), Fault::replay,
                         [&] { return std::make_unique<Recorder>(sim(), path, has_track); });
}

void World::stop_recording() {
  with_recorder([&](Recorder& recorder) { recorder.finish(sim()); });
  recorder_.reset();
}

}  // namespace fpssim
