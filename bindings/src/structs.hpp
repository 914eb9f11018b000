// The C API's structs in Python's terms. reflection.hpp, which the build writes from fpssim.h, has
// for_each_field(item, visit), which calls visit(name, field) for each.
#pragma once

#include <pybind11/gil_safe_call_once.h>
#include <pybind11/numpy.h>

#include <reflection.hpp>
#include <string_view>
#include <type_traits>

#include "errors.hpp"

namespace bindings {

template <class Type>
void append_extents(py::list& shape) {
  if constexpr (std::is_array_v<Type>) {
    shape.append(std::extent_v<Type>);
    append_extents<std::remove_extent_t<Type>>(shape);
  }
}

// Every uint8_t is a flag. It becomes bool, since NumPy takes uint8 for indices, not for a mask.
template <class Struct>
py::dtype make_dtype() {
  py::list names;
  py::list formats;
  py::list offsets;
  Struct item{};
  for_each_field(item, [&]<class Type>(const char* name, Type& field) {
    using Element = std::remove_all_extents_t<Type>;
    using Number = std::conditional_t<std::is_same_v<Element, uint8_t>, bool, Element>;
    py::list shape;
    append_extents<Type>(shape);
    names.append(name);
    formats.append(py::make_tuple(py::dtype::of<Number>(), py::tuple(shape)));
    offsets.append(reinterpret_cast<char*>(&field) - reinterpret_cast<char*>(&item));
  });
  return {names, formats, offsets, py::ssize_t(sizeof item)};
}

template <class Struct>
const py::dtype& dtype_of() {
  PYBIND11_CONSTINIT static py::gil_safe_call_once_and_store<py::dtype> stored;
  return stored.call_once_and_store_result(make_dtype<Struct>).get_stored();
}

// For a struct of numbers and text.
template <class Struct>
py::dict to_dict(Struct item) {
  py::dict fields;
  for_each_field(item, [&]<class Type>(const char* name, Type& field) {
    if constexpr (std::is_array_v<Type>) {
      fields[name] = decode(field);
    } else {
      fields[name] = field;
    }
  });
  return fields;
}

// One number of a struct, without the cost of a dict.
template <class Struct>
py::object field_of(Struct item, std::string_view wanted) {
  py::object found;
  for_each_field(item, [&](std::string_view name, const auto& field) {
    if (name == wanted) found = py::cast(field);
  });
  if (!found) throw py::key_error(std::string(wanted));
  return found;
}

}  // namespace bindings
