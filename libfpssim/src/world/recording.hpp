// A world's recorder, while it has one. A failure to write ends the recording.
#pragma once

#include "io/error.hpp"
#include "io/text.hpp"
#include "record/recorder.hpp"

namespace fpssim {

class Recording {
 public:
  bool is_on() const { return recorder_ != nullptr; }

  void start(const Sim& sim, const std::string& path, bool has_track);
  void stop(const Sim& sim);
  // For a destructor, which has nobody to tell. After a failure the file opens as cut short.
  void stop_quietly(const Sim& sim) noexcept;

  // Changes the world with `jump`. That ends a recording, unless it has no tick yet: then it begins
  // again from the new state.
  template <class Jump>
  void end_at(const Sim& sim, Jump jump) {
    if (is_on() && recorder_->frame_count() > 0) stop(sim);
    jump();
    if (is_on()) sim.apply_overrides();
    if (const std::unique_ptr<Recorder> early = std::move(recorder_))
      start(sim, early->path(), early->has_track());
  }

  template <class Write>
  void write(Write work) {
    if (!recorder_) return;
    try {
      work(*recorder_);
    } catch (const Error& error) {
      const std::unique_ptr<Recorder> failed = std::move(recorder_);
      throw Error(printable(failed->path()) + ": " + error.what() + "; the recording has stopped",
                  Fault::replay);
    } catch (...) {
      recorder_.reset();
      throw;
    }
  }

  void add_tick(const Sim& sim) {
    write([&](Recorder& recorder) { recorder.add_tick(sim); });
  }

 private:
  std::unique_ptr<Recorder> recorder_;
};

}  // namespace fpssim
