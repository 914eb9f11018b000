// Lets Ctrl-C, and a caller's `progress` function, into a long call of the library.
#pragma once

#include <chrono>

#include "gil.hpp"
#include "handles.hpp"

namespace bindings {

class ProgressMonitor {
 public:
  explicit ProgressMonitor(py::handle progress = Py_None) : progress_(progress) {}

  // An fps_progress, whose context is the monitor.
  static int32_t report(void* context, const char* stage, double fraction) {
    ProgressMonitor& self = *static_cast<ProgressMonitor*>(context);
    // Taking the GIL can mean waiting for another thread's whole turn.
    const auto now = std::chrono::steady_clock::now();
    if (self.progress_.is_none() && now - self.last_ < std::chrono::milliseconds(50)) return 0;
    self.last_ = now;
    with_gil([&] {
      try {
        raise_pending_signals();
        if (!self.progress_.is_none()) self.progress_(stage, fraction);
      } catch (const py::error_already_set&) {
        self.thrown_ = std::current_exception();
      }
    });
    return self.thrown_ ? 1 : 0;
  }

  // As call_without_gil, but it raises whatever stopped the call.
  template <class Function, class... Arguments>
  void run(Function function, Arguments... arguments) {
    try {
      call_without_gil(function, arguments...);
    } catch (const Failure&) {
      if (thrown_) std::rethrow_exception(thrown_);
      throw;
    }
  }

  // A handle through which the replay reports to this monitor.
  Replay watch(const Replay& replay) {
    return call_for_handle<Replay>(fps_replay_with_progress, replay.get(), report, this);
  }

 private:
  py::handle progress_;
  std::exception_ptr thrown_;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace bindings
