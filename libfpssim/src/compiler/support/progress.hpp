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
  void report(const char* stage, double fraction) const;

 private:
  friend class Heartbeat;

  const Listener* listener_ = nullptr;
  double start_ = 0;
  double share_ = 1;
};

// While one lives, the work that its thread counts repeats the job's latest report now and then.
// So a loop that knows nothing of the job, or of its own share in it, can still be called off.
class Heartbeat {
 public:
  // A unit of work is a triangle, a line or a cell: up to about a microsecond.
  static constexpr size_t work_per_beat = 50'000;

  // `stage` serves until the first report.
  Heartbeat(const Progress& progress, const char* stage);
  Heartbeat(const Heartbeat&) = delete;
  Heartbeat& operator=(const Heartbeat&) = delete;
  ~Heartbeat();

  // These throw Cancelled, and do nothing on a thread that has no Heartbeat.
  static void count(size_t work = 1);
  static void beat() { count(work_per_beat); }

 private:
  friend class Progress;

  const Progress::Listener* listener_;
  const char* stage_;
  double fraction_;
  size_t work_ = 0;  // since the latest report
  Heartbeat* outer_;
};

}  // namespace fpssim
