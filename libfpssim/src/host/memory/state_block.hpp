#pragma once

#include <cstddef>

#include "fpssim/fpssim.h"

namespace fpssim {

// Zeroed memory for the state of one or more worlds, from the host's allocator if it has one.
class StateBlock {
 public:
  StateBlock(size_t bytes, const fps_allocator& allocator);
  StateBlock(const StateBlock&) = delete;
  StateBlock& operator=(const StateBlock&) = delete;
  ~StateBlock();

  std::byte* data() const { return data_; }
  const fps_allocator& allocator() const { return allocator_; }

 private:
  fps_allocator allocator_;
  size_t bytes_;
  std::byte* data_ = nullptr;
};

}  // namespace fpssim
