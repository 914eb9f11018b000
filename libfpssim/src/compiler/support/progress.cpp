#include "compiler/support/progress.hpp"

#include <utility>

namespace fpssim {
namespace {

thread_local Heartbeat* current_heartbeat = nullptr;

// A listener may call the library, and that work is no part of the job that it listens to.
class HeartbeatPause {
 public:
  HeartbeatPause() = default;
  HeartbeatPause(const HeartbeatPause&) = delete;
  HeartbeatPause& operator=(const HeartbeatPause&) = delete;
  ~HeartbeatPause() { current_heartbeat = paused_; }

 private:
  Heartbeat* paused_ = std::exchange(current_heartbeat, nullptr);
};

void tell(const Progress::Listener* listener, const char* stage, double fraction) {
  const HeartbeatPause pause;
  if (listener != nullptr && !(*listener)(stage, fraction)) throw Cancelled();
}

}  // namespace

void Progress::report(const char* stage, double fraction) const {
  const double of_whole = start_ + share_ * fraction;
  if (Heartbeat* beat = current_heartbeat; beat != nullptr && beat->listener_ == listener_) {
    beat->stage_ = stage;
    beat->fraction_ = of_whole;
    beat->work_ = 0;
  }
  tell(listener_, stage, of_whole);
}

Heartbeat::Heartbeat(const Progress& progress, const char* stage)
    : listener_(progress.listener_),
      stage_(stage),
      fraction_(progress.start_),
      outer_(std::exchange(current_heartbeat, this)) {}

Heartbeat::~Heartbeat() { current_heartbeat = outer_; }

void Heartbeat::count(size_t work) {
  Heartbeat* beat = current_heartbeat;
  if (beat == nullptr) return;
  beat->work_ += work;
  if (beat->work_ < work_per_beat) return;
  beat->work_ = 0;
  tell(beat->listener_, beat->stage_, beat->fraction_);
}

}  // namespace fpssim
