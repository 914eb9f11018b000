// What every C function does: check, call, and turn errors into statuses.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/support/progress.hpp"
#include "fpssim/fpssim.h"
#include "runtime/math/float_mode.hpp"
#include "runtime/math/vec3.hpp"

struct fps_bytes {
  std::string text;
};

namespace fpssim {

// Cuts between characters.
void copy_message(std::string_view message, std::span<char> out);
// The status for the exception that is being handled.
fps_status report_exception(fps_error* error) noexcept;

template <class Call>
fps_status guarded(fps_error* error, Call&& call) noexcept {
  const StandardFloatMode mode;
  try {
    call();
    return FPS_OK;
  } catch (...) {
    return report_exception(error);
  }
}

[[noreturn]] void refuse_null(const char* name);
void check_stride(size_t stride, const char* name);

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) refuse_null(name);
  return *pointer;
}

inline std::string required_text(const char* text, const char* name) {
  return &required(text, name);
}

inline WorldPoint required_point(const double* point, const char* name) {
  return {required(point, name), point[1], point[2]};
}

// For numbers that count from 1; null for any other.
inline const char* name_by_number(const std::vector<std::string>& names, uint32_t number) {
  return number - 1 < names.size() ? names[number - 1].c_str() : nullptr;
}

inline Progress::Listener listener_for(fps_progress progress, void* context) {
  return [=](const char* stage, double fraction) {
    return progress == nullptr || progress(context, stage, fraction) == 0;
  };
}

// A caller's struct may be older and shorter than ours, or newer and longer.
template <class T>
T read_struct(const T* items, size_t stride, size_t index = 0) {
  T value{};
  std::memcpy(&value, reinterpret_cast<const char*>(items) + index * stride,
              std::min(stride, sizeof value));
  return value;
}

// For a struct that may be left out.
template <class T>
T read_options(const T* options, size_t size) {
  if (options == nullptr) return {};
  check_stride(size, "size");
  return read_struct(options, size);
}

template <class T>
class Output {
 public:
  Output(T* items, size_t stride, size_t capacity = 1)
      : items_(reinterpret_cast<char*>(items)), stride_(stride), capacity_(capacity) {
    if (capacity == 0) return;
    required(items, "out");
    check_stride(stride, "size or stride");
  }

  void set(size_t index, const T& value) const {
    if (index >= capacity_) return;
    char* item = items_ + index * stride_;
    std::memcpy(item, &value, std::min(stride_, sizeof value));
    if (stride_ > sizeof value) std::memset(item + sizeof value, 0, stride_ - sizeof value);
  }

 private:
  char* items_;
  size_t stride_;
  size_t capacity_;
};

// Writes as many items as fit, and counts them all.
template <class T>
class ListOutput {
 public:
  ListOutput(T* items, size_t stride, size_t capacity, size_t* count)
      : output_(items, stride, capacity), count_(required(count, "count") = 0) {}

  void add(const T& value) { output_.set(count_++, value); }
  void add_all(std::span<const T> values) {
    for (const T& value : values) add(value);
  }

 private:
  Output<T> output_;
  size_t& count_;
};

// The handle is set only once it is whole.
template <class Handle, class Make>
void hand_out(Handle** out, Make&& make) {
  Handle*& result = required(out, "out") = nullptr;
  result = new Handle{make()};
}

}  // namespace fpssim
