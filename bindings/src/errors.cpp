#include "errors.hpp"

#include <cstring>

namespace bindings {
namespace {

py::object exception_class(fps_status status) {
  const auto errors = py::module_::import("fpssim.errors");
  switch (status) {
    case FPS_ERROR_INPUT: return errors.attr("InputError");
    case FPS_ERROR_SCENARIO: return errors.attr("ScenarioError");
    case FPS_ERROR_REPLAY: return errors.attr("ReplayError");
    case FPS_ERROR_CAPACITY: return errors.attr("CapacityError");
    case FPS_ERROR_MEMORY: return py::reinterpret_borrow<py::object>(PyExc_MemoryError);
    default: return errors.attr("Error");
  }
}

}  // namespace

void throw_argument_error(const char* name, const char* expected, py::handle value) {
  // A failed conversion leaves its own error behind. Ctrl-C in the middle of one still counts.
  if (PyErr_Occurred() && !PyErr_ExceptionMatches(PyExc_Exception)) throw py::error_already_set();
  PyErr_Clear();
  const auto error =
      py::module_::import("fpssim._checks").attr("argument_error")(name, expected, value);
  py::set_error(py::type::handle_of(error), error);
  throw py::error_already_set();
}

py::str decode(const char* text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text, py::ssize_t(std::strlen(text)), "replace");
  if (!decoded) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(decoded);
}

void translate_failures() {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      if (thrown) std::rethrow_exception(std::move(thrown));
    } catch (const Failure& failure) {
      py::set_error(exception_class(failure.status()), decode(failure.what()));
    }
  });
}

}  // namespace bindings
