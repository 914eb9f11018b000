#include "host/memory/state_block.hpp"

#include "compiler/support/os.hpp"
#include "host/memory/allocator.hpp"
#include "runtime/schema/state.hpp"

namespace fpssim {
namespace {

constexpr size_t huge_page = size_t{2} << 20U;

bool wants_huge_pages(const fps_allocator& allocator, size_t bytes) {
  return allocator.allocate == nullptr && bytes >= huge_page;
}

size_t alignment_for(const fps_allocator& allocator, size_t bytes) {
  return wants_huge_pages(allocator, bytes) ? huge_page : StateLayout::alignment;
}

}  // namespace

StateBlock::StateBlock(size_t bytes, const fps_allocator& allocator)
    : allocator_(allocator),
      bytes_(bytes),
      data_(static_cast<std::byte*>(
          allocate_from(allocator, bytes, alignment_for(allocator, bytes)))) {
  // On small pages, a big block has more of them than the processor can keep addresses for.
  if (wants_huge_pages(allocator, bytes))
    os::prefer_huge_pages(data_, bytes / huge_page * huge_page);
  std::memset(data_, 0, bytes);
}

StateBlock::~StateBlock() {
  release_to(allocator_, data_, bytes_, alignment_for(allocator_, bytes_));
}

}  // namespace fpssim
