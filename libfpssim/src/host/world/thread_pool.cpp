#include "host/world/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "compiler/support/os.hpp"
#include "runtime/math/float_mode.hpp"

namespace fpssim {
namespace {

// Steps come microseconds apart in a training loop, and waking a sleeper costs more than that.
template <class Done>
bool spin_until(Done done) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
  while (!done()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::yield();
  }
  return true;
}

}  // namespace

uint32_t default_thread_count() {
  uint32_t count = os::processor_count();
  const std::string text = os::environment_variable("OMP_NUM_THREADS");
  uint32_t limit = 0;
  std::from_chars(text.data(), text.data() + text.size(), limit);
  if (limit > 0) count = std::min(count, limit);
  return std::max(count, 1U);
}

class ThreadPool::Workers {
 public:
  explicit Workers(uint32_t size) : shares_(size) {}

  ~Workers() {
    announce([&] { stopping_ = true; });
    for (std::thread& thread : threads_) thread.join();
  }

  void start() {
    for (uint32_t worker = 1; worker < shares_.size(); ++worker)
      threads_.emplace_back([this, worker] { serve(worker); });
  }

  void run(uint32_t count, const void* context, Call call) {
    const auto size = static_cast<uint64_t>(shares_.size());
    for (uint64_t i = 0; i < size; ++i) {
      shares_[i].next = static_cast<uint32_t>(count * i / size);
      shares_[i].end = static_cast<uint32_t>(count * (i + 1) / size);
    }
    grain_ = std::clamp(static_cast<uint32_t>(count / (size * 16)), 1U, 64U);
    context_ = context;
    call_ = call;
    busy_ = static_cast<uint32_t>(threads_.size());
    announce([] {});
    work(0);
    wait_for(finished_, [&] { return busy_ == 0; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  // Each worker starts on the same worlds every time, which stay in its cache.
  struct alignas(64) Share {
    std::atomic<uint32_t> next = 0;
    uint32_t end = 0;
  };

  template <class Change>
  void announce(Change change) {
    {
      const std::lock_guard lock(mutex_);
      change();
      ++round_;
    }
    started_.notify_all();
  }

  template <class Done>
  void wait_for(std::condition_variable& signal, Done done) {
    if (spin_until(done)) return;
    std::unique_lock lock(mutex_);
    signal.wait(lock, done);
  }

  void serve(uint32_t worker) {
    const StandardFloatMode mode;
    for (uint64_t seen = 0;; ++seen) {
      wait_for(started_, [&] { return round_ != seen; });
      if (stopping_) return;
      work(worker);
      if (--busy_ != 0) continue;
      const std::lock_guard lock(mutex_);
      finished_.notify_one();
    }
  }

  // Its own share first, then what is left of the others'.
  void work(uint32_t worker) {
    for (size_t i = 0; i < shares_.size(); ++i) {
      Share& share = shares_[(worker + i) % shares_.size()];
      for (uint32_t first = 0; (first = share.next.fetch_add(grain_)) < share.end;) {
        try {
          call_(context_, worker, first, std::min(first + grain_, share.end));
        } catch (...) {
          const std::lock_guard lock(mutex_);
          if (!failure_) failure_ = std::current_exception();
        }
      }
    }
  }

  std::vector<Share> shares_;
  std::vector<std::thread> threads_;
  std::mutex mutex_;
  std::condition_variable started_;
  std::condition_variable finished_;
  std::atomic<uint64_t> round_ = 0;
  std::atomic<uint32_t> busy_ = 0;
  std::atomic<bool> stopping_ = false;
  uint32_t grain_ = 1;
  const void* context_ = nullptr;
  Call call_ = nullptr;
  std::exception_ptr failure_;
};

ThreadPool::ThreadPool(uint32_t threads) : threads_(threads) {}

ThreadPool::~ThreadPool() { rest(); }

void ThreadPool::rest() {
  abandon_inherited_crew();
  workers_.reset();
}

// Its threads do not exist here and its mutex may be locked, so it cannot even be destroyed.
void ThreadPool::abandon_inherited_crew() {
  if (workers_ && process_ != os::process_id()) [[maybe_unused]]
    const Workers* leaked = workers_.release();
}

void ThreadPool::run(uint32_t count, const void* context, Call call) {
  if (threads_ == 1 || count <= 1) return call(context, 0, 0, count);
  abandon_inherited_crew();
  if (!workers_) {
    auto workers = std::make_unique<Workers>(threads_);
    workers->start();
    workers_ = std::move(workers);
    process_ = os::process_id();
  }
  workers_->run(count, context, call);
}

}  // namespace fpssim
