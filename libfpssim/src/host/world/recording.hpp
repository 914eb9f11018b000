// A world's recorder, while it has one. A failure to write ends the recording, and is kept until
// `report_failure`, so that the caller can first finish what it is doing to its worlds.
#pragma once

#include <exception>
#include <utility>

#include "compiler/support/error.hpp"
#include "compiler/support/os.hpp"
#include "host/record/backlog.hpp"

namespace fpssim {

class Recording {
 public:
  // A forked child inherits the open file, but the recording stays its parent's.
  bool is_on() const { return open_ != nullptr && open_->process == os::process_id(); }

  // Throws at once if it cannot.
  void start(const Sim& sim, const std::string& path, bool has_track);
  void stop(const Sim& sim);

  // Changes the world with `jump`. That ends a recording, unless it has no tick yet: then it begins
  // again from the new state.
  template <class Jump>
  void end_at(const Sim& sim, Jump jump) {
    if (is_on() && open_->recorder.frame_count() > 0) stop(sim);
    jump();
    if (is_on()) begin_again(sim);
  }

  // Each is called after the change was made.
  void add_tick(const Sim& sim) {
    write([&](auto& writer) { writer.add_tick(sim); });
  }
  void add_edit(const Sim& sim, const Edit& edit) {
    write([&](auto& writer) { writer.add_edit(sim, edit); });
  }
  void add_restore(const Sim& sim);

  bool has_failed() const { return failure_ != nullptr; }
  // Each of these gives a failure only once.
  std::exception_ptr take_failure() { return std::exchange(failure_, nullptr); }
  void report_failure() {
    if (has_failed()) std::rethrow_exception(take_failure());
  }

 private:
  struct Open {
    Open(const Sim& sim, const std::string& path, bool has_track);

    Recorder recorder;
    std::optional<Backlog> backlog;  // from its first restore on
    std::string full_path;           // which stays right if the current folder changes
    uint32_t process = os::process_id();
  };

  template <class Work>
  void attempt(Work work) {
    if (!is_on()) return;
    try {
      work(*open_);
    } catch (const Error& error) {
      give_up(error);
    } catch (...) {
      open_.reset();
      failure_ = std::current_exception();
    }
  }

  template <class Work>
  void write(Work work) {
    attempt([&](Open& open) { open.backlog ? work(*open.backlog) : work(open.recorder); });
  }

  void begin_again(const Sim& sim);
  void give_up(const Error& cause);

  std::unique_ptr<Open> open_;
  std::exception_ptr failure_;
};

}  // namespace fpssim
