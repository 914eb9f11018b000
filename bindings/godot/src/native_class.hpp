// What gdextension/entry.cpp needs to know to give Godot a class.
#pragma once

#include <span>

#include "variant.hpp"

namespace fpssim::godot {

struct Method {
  const char* name;
  size_t argument_count;
  Variant (*call)(void* instance, std::span<const Variant> arguments) noexcept;
};

// It extends RefCounted.
struct NativeClass {
  const char* name;
  void* (*create)();
  void (*destroy)(void* instance);
  std::span<const Method> methods;
};

const NativeClass& core_class();

}  // namespace fpssim::godot
