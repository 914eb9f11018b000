// The C API's structs as NumPy structured arrays.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "structs.hpp"

namespace bindings {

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
  if (!py::isinstance<py::array>(value)) throw_argument_error(name, "an array", value);
  const auto array = py::reinterpret_borrow<py::array>(value);
  if (!(array.flags() & py::array::c_style) || size_t(array.nbytes()) != count * sizeof(Item)) {
    throw_argument_error(name, "a contiguous array of the right size", value);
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
