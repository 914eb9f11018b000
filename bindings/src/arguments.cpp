#include "arguments.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace bindings {
namespace {

// -1 for what is no sequence, such as a NumPy array of no dimensions.
py::ssize_t length_of(py::handle value) {
  if (!PySequence_Check(value.ptr())) return -1;
  const py::ssize_t length = PySequence_Size(value.ptr());
  if (length < 0) PyErr_Clear();
  return length;
}

// NaN for what is no real number. NumPy would also convert a one-item array or a complex number.
double number_or_nan(py::handle value) {
  if (PyFloat_CheckExact(value.ptr())) return PyFloat_AS_DOUBLE(value.ptr());
  const bool may_convert =
      PyLong_Check(value.ptr()) || (length_of(value) < 0 && !PyComplex_Check(value.ptr()));
  if (!may_convert) return NAN;
  const double number = PyFloat_AsDouble(value.ptr());
  return number == -1 && PyErr_Occurred() ? NAN : number;
}

template <class Real>
Real narrow(double number) {
  constexpr double largest = std::numeric_limits<Real>::max();
  return Real(std::clamp(number, -largest, largest));
}

template <class Real>
bool try_read_vector(py::handle value, std::span<Real> out) {
  if (PyBytes_Check(value.ptr()) || length_of(value) != py::ssize_t(out.size())) return false;
  for (size_t i = 0; i < out.size(); ++i) {
    const auto item =
        py::reinterpret_steal<py::object>(PySequence_GetItem(value.ptr(), py::ssize_t(i)));
    const double number = item ? number_or_nan(item) : NAN;
    if (!std::isfinite(number)) return false;
    out[i] = narrow<Real>(number);
  }
  return true;
}

[[noreturn]] void refuse_vector(py::handle value, const char* name, size_t length) {
  throw_argument_error(name, (std::to_string(length) + " finite numbers").c_str(), value);
}

}  // namespace

double to_double(py::handle value, const char* name) {
  const double number = number_or_nan(value);
  if (std::isnan(number)) throw_argument_error(name, "a number", value);
  return number;
}

float to_float(py::handle value, const char* name) {
  const double number = number_or_nan(value);
  if (!std::isfinite(number)) throw_argument_error(name, "a finite number", value);
  return narrow<float>(number);
}

bool to_flag(py::handle value, const char* name) {
  if (PyBool_Check(value.ptr())) return value.ptr() == Py_True;
  const double number = number_or_nan(value);
  if (!std::isfinite(number)) throw_argument_error(name, "True or False", value);
  return number != 0;
}

int64_t to_integer(py::handle value, const char* name, int64_t least, int64_t most) {
  if (!PyBool_Check(value.ptr())) {
    const int64_t number = PyLong_AsLongLong(value.ptr());
    const bool failed = number == -1 && PyErr_Occurred();
    if (!failed && number >= least && number <= most) return number;
  }
  const std::string range = std::to_string(least) + " to " + std::to_string(most);
  throw_argument_error(name, ("a whole number from " + range).c_str(), value);
}

void read_vector(py::handle value, const char* name, std::span<double> out) {
  if (!try_read_vector(value, out)) refuse_vector(value, name, out.size());
}

void read_vector(py::handle value, const char* name, std::span<float> out) {
  if (!try_read_vector(value, out)) refuse_vector(value, name, out.size());
}

const char* to_text(py::handle value, const char* name) {
  if (!PyUnicode_Check(value.ptr())) throw_argument_error(name, "a string", value);
  py::ssize_t size = 0;
  const char* text = PyUnicode_AsUTF8AndSize(value.ptr(), &size);
  if (!text || std::strlen(text) != size_t(size)) {
    throw_argument_error(name, "text with no zero character or lone surrogate", value);
  }
  return text;
}

std::string to_path(py::handle value, const char* name) {
  PyObject* encoded = nullptr;
  if (!PyUnicode_FSConverter(value.ptr(), static_cast<void*>(&encoded))) {
    throw_argument_error(name, "a path", value);
  }
  return py::reinterpret_steal<py::bytes>(encoded);
}

std::string to_bytes(py::handle value, const char* name) {
  PyObject* bytes = PyObject_CheckBuffer(value.ptr()) ? PyBytes_FromObject(value.ptr()) : nullptr;
  if (!bytes) throw_argument_error(name, "bytes", value);
  return py::reinterpret_steal<py::bytes>(bytes);
}

uint32_t to_actor(const fps_world* world, py::handle value, const char* name) {
  if (PyUnicode_Check(value.ptr())) {
    uint32_t id = 0;
    call(fps_world_find_actor, world, to_text(value, name), &id);
    return id;
  }
  if (!PyIndex_Check(value.ptr())) throw_argument_error(name, "an actor's name or id", value);
  return uint32_t(to_integer(value, name, 1, UINT32_MAX));
}

uint32_t to_optional_actor(const fps_world* world, py::handle value, const char* name) {
  return value.is_none() ? 0 : to_actor(world, value, name);
}

}  // namespace bindings
