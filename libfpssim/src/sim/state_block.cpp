#include "sim/state_block.hpp"

#include <new>

#include "io/error.hpp"
#include "schema/state.hpp"

namespace fpssim {

StateBlock::StateBlock(size_t bytes, const fps_allocator& allocator)
    : allocator_(allocator), bytes_(bytes) {
  if ((allocator.allocate == nullptr) != (allocator.release == nullptr)) {
    throw Error("an allocator needs both of its functions");
  }
  void* memory = allocator.allocate != nullptr
                     ? allocator.allocate(allocator.context, bytes, StateLayout::alignment)
                     : ::operator new (bytes, std::align_val_t{StateLayout::alignment});
  if (memory == nullptr) throw std::bad_alloc();
  data_ = static_cast<std::byte*>(std::memset(memory, 0, bytes));
}

StateBlock::~StateBlock() {
  if (allocator_.release != nullptr) {
    allocator_.release(allocator_.context, data_, bytes_);
  } else {
    ::operator delete (data_, std::align_val_t{StateLayout::alignment});
  }
}

}  // namespace fpssim
