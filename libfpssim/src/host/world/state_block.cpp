#include "host/world/state_block.hpp"

#include <new>

#include "compiler/support/error.hpp"
#include "compiler/support/os.hpp"
#include "runtime/schema/state.hpp"

namespace fpssim {
namespace {

constexpr size_t huge_page = size_t{2} << 20U;

std::align_val_t alignment_for(size_t bytes) {
  return std::align_val_t{bytes >= huge_page ? huge_page : StateLayout::alignment};
}

// On small pages, a big block has more of them than the processor can keep addresses for.
void* allocate(size_t bytes) {
  void* memory = ::operator new(bytes, alignment_for(bytes));
  if (bytes >= huge_page) os::prefer_huge_pages(memory, bytes / huge_page * huge_page);
  return memory;
}

}  // namespace

StateBlock::StateBlock(size_t bytes, const fps_allocator& allocator)
    : allocator_(allocator), bytes_(bytes) {
  if ((allocator.allocate == nullptr) != (allocator.release == nullptr)) {
    throw Error("an allocator needs both of its functions");
  }
  void* memory = allocator.allocate != nullptr
                     ? allocator.allocate(allocator.context, bytes, StateLayout::alignment)
                     : allocate(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  data_ = static_cast<std::byte*>(std::memset(memory, 0, bytes));
}

StateBlock::~StateBlock() {
  if (allocator_.release != nullptr) {
    allocator_.release(allocator_.context, data_, bytes_);
  } else {
    ::operator delete(data_, alignment_for(bytes_));
  }
}

}  // namespace fpssim
