// Turns the C API's statuses into the exceptions of fpssim.errors.
#pragma once

#include <fpssim/fpssim.h>
#include <pybind11/pybind11.h>

#include <stdexcept>
#include <utility>

namespace bindings {

namespace py = pybind11;

// Holds no Python object, so it can be thrown while the GIL is released.
class Failure : public std::runtime_error {
 public:
  Failure(fps_status status, const char* message) : std::runtime_error(message), status_(status) {}

  fps_status status() const { return status_; }

 private:
  fps_status status_;
};

// Calls a C function whose last parameter is the error, and throws if it fails.
template <class Function, class... Arguments>
void call(Function function, Arguments&&... arguments) {
  fps_error error;
  const fps_status status = function(std::forward<Arguments>(arguments)..., &error);
  if (status != FPS_OK) throw Failure(status, error.message);
}

// Runs `change` and then `follow_up`, unless the change was refused. A call whose recording failed
// has still done its work.
template <class Change, class FollowUp>
void run_with_follow_up(Change&& change, FollowUp&& follow_up) {
  try {
    change();
  } catch (const Failure& failure) {
    if (failure.status() == FPS_ERROR_REPLAY) follow_up();
    throw;
  }
  follow_up();
}

// Raises InputError: "`name` must be `expected`, not `value`".
[[noreturn]] void throw_argument_error(const char* name, const char* expected, py::handle value);

// Text from the library, where a message may quote bytes that are not UTF-8.
py::str decode(const char* text);

void translate_failures();

}  // namespace bindings
