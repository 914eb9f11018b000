#pragma once

#include <array>
#include <string_view>

#include "level/gltf_file.hpp"

namespace fpssim {

// A list of numbers or vectors in a glTF file, read where it lies.
class GltfAccessor {
 public:
  using Element = std::array<double, 4>;

  // Refuses one of another `type`, or one that does not fit in its buffer views.
  GltfAccessor(GltfFile& file, int index, int type);

  size_t size() const { return size_; }
  bool holds_indices() const { return plain_.holds_indices(); }
  // `index` must be less than size().
  Element operator[](size_t index) const;

 private:
  struct Run {
    std::string_view bytes;
    size_t size = 0;
    size_t stride = 0;
    int component_type = 0;
    size_t components = 1;
    bool normalized = false;

    void attach(GltfFile& file, int view, size_t offset);
    bool holds_indices() const;
    Element operator[](size_t index) const;
  };

  void attach_sparse(GltfFile& file, const tinygltf::Accessor& accessor);

  size_t size_ = 0;
  Run plain_;
  Run sparse_indices_;
  Run sparse_values_;
};

}  // namespace fpssim
