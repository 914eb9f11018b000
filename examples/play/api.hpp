// The C API's failures as exceptions, and its handles and lists as C++ values.
#pragma once

#include <fpssim/fpssim.h>

#include <memory>
#include <stdexcept>
#include <vector>

// Supplies the last argument, the error.
template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
  fps_error error;
  if (function(arguments..., &error) != FPS_OK) throw std::runtime_error(error.message);
}

template <class Handle, class Function, class... Arguments>
std::shared_ptr<Handle> create(void (*destroy)(Handle*), Function function,
                               Arguments... arguments) {
  Handle* handle = nullptr;
  call(function, arguments..., &handle);
  return {handle, destroy};
}

template <class Struct, class Function, class... Arguments>
Struct fetch(Function function, Arguments... arguments) {
  Struct result{};
  call(function, arguments..., &result, sizeof result);
  return result;
}

template <class Item, class Function, class... Arguments>
std::vector<Item> fetch_all(Function function, Arguments... arguments) {
  size_t count = 0;
  call(function, arguments..., nullptr, sizeof(Item), 0, &count);
  std::vector<Item> items(count);
  call(function, arguments..., items.data(), sizeof(Item), items.size(), &count);
  return items;
}
