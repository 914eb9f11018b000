// Telling the caller how far a long job has got, and letting it call the job off.
#pragma once

#include <exception>
#include <functional>

namespace fpssim {

// Not an Error, so that nothing takes it for a fault in the input.
class Cancelled : public std::exception {
 public:
  const char* what() const noexcept override { return "cancelled"; }
};

class Progress {
 public:
  // Returns whether to go on.
  using Listener = std::function<bool(const char* stage, double fraction)>;

  Progress() = default;
  explicit Progress(const Listener& listener) : listener_(&listener) {}

  // For a stretch of the job.
  Progress between(double from, double to) const {
    Progress part = *this;
    part.start_ = start_ + share_ * from;
    part.share_ = share_ * (to - from);
    return part;
  }

  // For step `index` of `count` equal ones.
  Progress part(size_t index, size_t count) const {
    const auto at = [&](size_t step) {
      return static_cast<double>(step) / static_cast<double>(count);
    };
    return between(at(index), at(index + 1));
  }

  // Throws Cancelled.
  void report(const char* stage, double fraction) const {
    if (listener_ != nullptr && !(*listener_)(stage, start_ + share_ * fraction)) throw Cancelled();
  }

 private:
  const Listener* listener_ = nullptr;
  double start_ = 0;
  double share_ = 1;
};

}  // namespace fpssim
