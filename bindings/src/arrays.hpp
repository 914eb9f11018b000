// The C API's structs as NumPy structured arrays.
#pragma once

#include <pybind11/numpy.h>

#include <cstring>
#include <span>
#include <vector>

#include "errors.hpp"

namespace bindings {

// Defined in dtypes.cpp for each struct that crosses as an array.
template <class Struct>
py::dtype describe();
template <>
py::dtype describe<fps_input>();
template <>
py::dtype describe<fps_event>();
template <>
py::dtype describe<fps_level_info>();
template <>
py::dtype describe<fps_triangle>();
template <>
py::dtype describe<fps_spawn_point>();
template <>
py::dtype describe<fps_world_info>();
template <>
py::dtype describe<fps_actor>();
template <>
py::dtype describe<fps_projectile>();
template <>
py::dtype describe<fps_effect>();
template <>
py::dtype describe<fps_hit>();
template <>
py::dtype describe<fps_hud>();
template <>
py::dtype describe<fps_pose>();
template <>
py::dtype describe<fps_object>();
template <>
py::dtype describe<fps_overlap>();
template <>
py::dtype describe<fps_drawing>();
template <>
py::dtype describe<fps_ending>();

template <class Struct>
const py::dtype& dtype_of() {
  PYBIND11_CONSTINIT static py::gil_safe_call_once_and_store<py::dtype> stored;
  return stored.call_once_and_store_result(describe<Struct>).get_stored();
}

// Not initialised: for a C function to fill through items_of.
template <class Struct>
py::array new_array(py::array::ShapeContainer shape) {
  return py::array(dtype_of<Struct>(), std::move(shape));
}

template <class Struct>
Struct* items_of(py::array& array) {
  return static_cast<Struct*>(array.mutable_data());
}

template <class Struct>
py::array to_array(std::span<const Struct> items) {
  py::array array = new_array<Struct>({items.size()});
  if (!items.empty()) std::memcpy(array.mutable_data(), items.data(), items.size_bytes());
  return array;
}

// Adds what one of the C API's list functions gives to the end of `items`.
template <class Struct, class Function, class Handle>
void append_list(std::vector<Struct>& items, Function function, const Handle& handle) {
  size_t count = 0;
  call(function, handle, nullptr, sizeof(Struct), 0, &count);
  if (count == 0) return;
  const size_t before = items.size();
  items.resize(before + count);
  call(function, handle, &items[before], sizeof(Struct), count, &count);
}

template <class Struct, class Function, class Handle>
std::vector<Struct> call_for_list(Function function, const Handle& handle) {
  std::vector<Struct> items;
  append_list(items, function, handle);
  return items;
}

template <class Struct, class Function, class Handle>
py::array call_for_array(Function function, const Handle& handle) {
  return to_array<Struct>(call_for_list<Struct>(function, handle));
}

// The `count` items of a contiguous array that the package has checked; none for None. A copy,
// because another thread could write to the array while the GIL is released.
template <class Item>
std::vector<Item> copy_items(py::handle value, size_t count, const char* name) {
  if (value.is_none() || count == 0) return {};
  if (!py::isinstance<py::array>(value)) refuse(name, "an array", value);
  const auto array = py::reinterpret_borrow<py::array>(value);
  if (!(array.flags() & py::array::c_style) || size_t(array.nbytes()) != count * sizeof(Item)) {
    refuse(name, "a contiguous array of the right size", value);
  }
  std::vector<Item> items(count);
  std::memcpy(items.data(), array.data(), count * sizeof(Item));
  return items;
}

template <class Item>
const Item* data_or_null(const std::vector<Item>& items) {
  return items.empty() ? nullptr : items.data();
}

}  // namespace bindings
