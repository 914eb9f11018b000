#pragma once

#include <utility>
#include <vector>

#include "compiler/navbake/polygon_mesh.hpp"

namespace fpssim {

// A LinkTable that can be added to.
class LinkList {
 public:
  explicit LinkList(size_t polygon_count) : first_from_(polygon_count) {}

  void add(const Link& link) {
    links_.push_back(link);
    next_.push_back(std::exchange(first_from_[link.from], static_cast<uint32_t>(links_.size())));
    if (link.kind == LinkKind::teleport) teleports_.push_back(first_from_[link.from]);
  }

  const std::vector<Link>& all() const { return links_; }
  // Valid until the next `add`.
  LinkTable table() const { return {links_, first_from_, next_, teleports_}; }

 private:
  std::vector<Link> links_;
  std::vector<uint32_t> first_from_;
  std::vector<uint32_t> next_;
  std::vector<uint32_t> teleports_;
};

}  // namespace fpssim
