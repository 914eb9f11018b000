#pragma once

#include <cstdint>
#include <memory>

namespace fpssim {

// As many threads as CPU affinity and OMP_NUM_THREADS allow.
uint32_t default_thread_count();

// Runs a loop on several threads, the caller's among them. The others start on first use, and again
// in a child process, which inherits none.
class ThreadPool {
 public:
  explicit ThreadPool(uint32_t threads);
  ~ThreadPool();

  uint32_t threads() const { return threads_; }
  // Ends the other threads until they are needed again.
  void rest();

  // Calls work(worker, first, end) for ranges that cover [0, count). The first exception is
  // thrown again once all have finished.
  template <class Work>
  void for_each_range(uint32_t count, const Work& work) {
    run(count, &work, [](const void* context, uint32_t worker, uint32_t first, uint32_t end) {
      (*static_cast<const Work*>(context))(worker, first, end);
    });
  }

 private:
  using Call = void (*)(const void* context, uint32_t worker, uint32_t first, uint32_t end);
  class Workers;

  void run(uint32_t count, const void* context, Call call);
  void abandon_inherited_crew();

  uint32_t threads_;
  uint32_t process_ = 0;
  std::unique_ptr<Workers> workers_;
};

}  // namespace fpssim
