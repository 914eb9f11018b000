// Reads users' arguments. Each function raises InputError, naming the argument, for a bad one;
// pybind11's own conversions would raise a TypeError that lists C++ signatures.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>

#include "errors.hpp"

namespace bindings {

// Infinities pass; NaN does not.
double to_double(py::handle value, const char* name);
// Finite. What is too large for a float becomes the largest one.
float to_float(py::handle value, const char* name);
bool to_flag(py::handle value, const char* name);
int64_t to_integer(py::handle value, const char* name, int64_t least, int64_t most);

// From 0 to the largest that the type holds.
template <class Integer = uint32_t>
Integer to_count(py::handle value, const char* name) {
  return Integer(to_integer(value, name, 0, std::numeric_limits<Integer>::max()));
}

// A sequence of exactly as many finite numbers as `out` holds.
void read_vector(py::handle value, const char* name, std::span<double> out);
void read_vector(py::handle value, const char* name, std::span<float> out);

// UTF-8, which lives as long as `value`.
const char* to_text(py::handle value, const char* name);
std::string to_path(py::handle value, const char* name);
std::string to_bytes(py::handle value, const char* name);

// The id of the actor that a name or an id means.
uint32_t to_actor(const fps_world* world, py::handle value, const char* name = "actor");
// None is 0.
uint32_t to_optional_actor(const fps_world* world, py::handle value, const char* name);

}  // namespace bindings
