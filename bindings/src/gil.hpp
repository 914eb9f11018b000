// Letting other Python threads, and Ctrl-C, in during long calls.
#pragma once

#include <chrono>
#include <exception>
#include <thread>

#include "errors.hpp"

namespace bindings {

inline void retake_gil(PyThreadState* thread) {
  try {
    PyEval_RestoreThread(thread);
  } catch (...) {
    // Python before 3.14 ends a daemon thread here when the interpreter exits. Unwinding would
    // free Python objects without the GIL, so the thread waits for the process to end instead.
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

// `work` must not touch Python objects.
template <class Work>
void without_gil(Work&& work) {
  std::exception_ptr thrown;
  PyThreadState* thread = PyEval_SaveThread();
  try {
    work();
  } catch (...) {
    thrown = std::current_exception();
  }
  retake_gil(thread);
  if (thrown) std::rethrow_exception(thrown);
}

// For a callback from inside without_gil. `work` must not throw.
template <class Work>
void with_gil(Work&& work) {
  retake_gil(PyGILState_GetThisThreadState());
  work();
  PyEval_SaveThread();
}

template <class Function, class... Arguments>
void call_without_gil(Function function, Arguments&&... arguments) {
  without_gil([&] { call(function, std::forward<Arguments>(arguments)...); });
}

inline void raise_pending_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

}  // namespace bindings
