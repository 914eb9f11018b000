#pragma once

#include <concepts>

namespace fpssim {

// Where a query puts results of which there may be any number. It refers to the caller's function,
// and so must not outlive the call.
template <class T>
class Sink {
 public:
  template <std::invocable<const T&> Take>
  Sink(const Take& take)
      : context_(&take), call_([](const void* context, const T& item) {
          (*static_cast<const Take*>(context))(item);
        }) {}

  void operator()(const T& item) const { call_(context_, item); }

 private:
  const void* context_;
  void (*call_)(const void* context, const T& item);
};

}  // namespace fpssim
