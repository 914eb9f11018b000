#pragma once

#include <tiny_gltf.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/error.hpp"

namespace fpssim {

// An open .gltf or .glb file. Only the data that is asked for is read, so textures cost nothing.
class GltfFile {
 public:
  explicit GltfFile(std::string path);

  const tinygltf::Model& model() const { return model_; }
  // The bytes of a buffer view. They last as long as this object.
  std::string_view view(int index);
  // Counts bytes that are read or checked. Parts may overlap, so the file's size does not bound
  // them.
  void spend(uint64_t bytes);

 private:
  struct Buffer {
    std::string uri;
    uint64_t length = 0;
    std::vector<unsigned char> decoded;  // of a data URI
  };
  struct Chunk {
    uint64_t offset = 0;
    uint64_t length = 0;
  };

  std::string read_json();
  std::string read_buffer(Buffer& buffer, Chunk part) const;

  std::string path_;
  tinygltf::Model model_;
  std::optional<Chunk> binary_chunk_;
  std::vector<Buffer> buffers_;
  std::map<int, std::string> views_;
  uint64_t spent_ = 0;
};

inline std::string gltf_place(std::string_view list, int index) {
  return std::string(list) + "[" + std::to_string(index) + "]";
}

// Follows an index that the file gives.
template <class List>
auto& gltf_item(List& items, std::string_view list, int index) {
  if (index >= 0 && static_cast<size_t>(index) < items.size()) return items[index];
  throw Error(gltf_place(list, index) + " does not exist; the file has " +
              std::to_string(items.size()));
}

}  // namespace fpssim
