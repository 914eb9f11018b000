#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "compiler/import/gltf/gltf_compression.hpp"
#include "compiler/import/gltf/gltf_file.hpp"

namespace fpssim {

// A list of numbers or vectors in a glTF file, read where it lies.
class GltfAccessor {
 public:
  using Element = std::array<double, 4>;

  // Refuses one of another `type`, or one that does not fit in its buffer views.
  GltfAccessor(GltfFile& file, int index, int type);
  // One whose numbers are in `list` rather than in a buffer view.
  GltfAccessor(GltfFile& file, UnpackedList list, int type, const tinygltf::Accessor& accessor);

  size_t size() const { return size_; }
  bool holds_indices() const { return plain_.holds_indices(); }
  // `index` must be less than size().
  Element operator[](size_t index) const { return column(index, 0); }
  // Of a MAT4.
  Element column(size_t index, size_t which) const;

 private:
  struct Run {
    std::string_view bytes;
    size_t size = 0;
    size_t stride = 0;
    int component_type = 0;
    size_t components = 1;
    double unit = 0;  // the stored value of a normalized 1; 0 if they are not normalized

    void attach(GltfFile& file, int view, size_t offset);
    bool holds_indices() const;
    Element read(size_t index, size_t column = 0) const;
  };

  void attach_sparse(GltfFile& file, const tinygltf::Accessor& accessor);

  size_t size_ = 0;
  std::shared_ptr<const std::string> unpacked_;  // what plain_ views, if the file does not hold it
  Run plain_;
  Run sparse_indices_;
  Run sparse_values_;
};

}  // namespace fpssim
