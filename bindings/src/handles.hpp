// Owners of the C API's handles, which are the extension's classes.
#pragma once

#include <memory>
#include <vector>

#include "gil.hpp"

namespace bindings {

// An immutable handle, which threads may share.
template <class Handle, void (*Destroy)(Handle*)>
class Owned {
 public:
  using Pointer = Handle*;

  explicit Owned(Handle* handle) : handle_(handle) {}

  Handle* get() const { return handle_.get(); }

 private:
  struct Deleter {
    void operator()(Handle* handle) const { Destroy(handle); }
  };
  std::unique_ptr<Handle, Deleter> handle_;
};

// The use of a handle for as long as this lives. The GIL guards `busy`.
template <class Handle>
class Lease {
 public:
  Lease(Handle* handle, bool& busy) : handle_(handle), busy_(busy) {
    if (busy)
      throw Failure(FPS_ERROR_INPUT, "a World, Batch or Session is in use by another thread");
    busy = true;
  }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() { busy_ = false; }

  operator Handle*() const { return handle_; }

 private:
  Handle* handle_;
  bool& busy_;
};

// A handle that belongs to one thread at a time: a second one gets an error.
template <class Handle, void (*Destroy)(Handle*)>
class Exclusive {
 public:
  using Pointer = Handle*;

  explicit Exclusive(Handle* handle) : owned_(handle) {}

  Lease<Handle> borrow() { return {owned_.get(), busy_}; }

  // Lets a callback borrow it from inside a lease. `work` must not throw.
  template <class Work>
  void lend(Work work) {
    busy_ = false;
    work();
    // Another thread may have taken the chance.
    while (busy_) without_gil([] { std::this_thread::yield(); });
    busy_ = true;
  }

 private:
  Owned<Handle, Destroy> owned_;
  bool busy_ = false;
};

using Bytes = Owned<fps_bytes, fps_bytes_destroy>;
using Scenario = Owned<fps_scenario, fps_scenario_destroy>;
using Snapshot = Owned<fps_snapshot, fps_snapshot_destroy>;
using Replay = Owned<fps_replay, fps_replay_destroy>;
using Task = Owned<fps_task, fps_task_destroy>;
using Playback = Exclusive<fps_playback, fps_playback_destroy>;

struct World : Exclusive<fps_world, fps_world_destroy> {
  using Exclusive::Exclusive;

  // Lists of events from steps that ended in an exception, which the next step hands out.
  std::vector<py::object> held_events;
};

// Calls a C function whose last parameters are a place for a new handle and the error.
template <class Owner, class Function, class... Arguments>
Owner call_for_handle(Function function, Arguments&&... arguments) {
  typename Owner::Pointer made = nullptr;
  call(function, std::forward<Arguments>(arguments)..., &made);
  return Owner(made);
}

template <class Owner, class Function, class... Arguments>
Owner call_for_handle_without_gil(Function function, Arguments&&... arguments) {
  typename Owner::Pointer made = nullptr;
  call_without_gil(function, std::forward<Arguments>(arguments)..., &made);
  return Owner(made);
}

template <class Function, class... Arguments>
py::bytes call_for_bytes(Function function, Arguments&&... arguments) {
  const auto bytes = call_for_handle<Bytes>(function, std::forward<Arguments>(arguments)...);
  return {fps_bytes_data(bytes.get()), fps_bytes_size(bytes.get())};
}

// Calls a C function whose last parameters are a struct to fill, its size and the error.
template <class Struct, class Function, class... Arguments>
Struct call_for(Function function, Arguments&&... arguments) {
  Struct filled{};
  call(function, std::forward<Arguments>(arguments)..., &filled, sizeof filled);
  return filled;
}

}  // namespace bindings
