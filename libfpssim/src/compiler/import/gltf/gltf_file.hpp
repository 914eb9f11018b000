#pragma once

#include <tiny_gltf.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/support/error.hpp"

namespace fpssim {

inline constexpr const char* gltf_draco = "KHR_draco_mesh_compression";
inline constexpr const char* gltf_meshopt = "EXT_meshopt_compression";
// In GltfFile::model(), a primitive's indices are its attribute of this name.
inline constexpr const char* gltf_indices = "indices";

// An open .gltf or .glb file. Only the data that is asked for is read, so textures cost nothing.
class GltfFile {
 public:
  explicit GltfFile(std::string path);

  const tinygltf::Model& model() const { return model_; }
  bool is_required(std::string_view extension) const;
  // The bytes of a buffer view, unpacked. They last as long as this object.
  std::string_view view(int index);
  // Counts bytes that are read or checked. Parts may overlap, so the file's size does not bound
  // them.
  void spend(uint64_t bytes);

  // All of it, with what `model` lacks.
  std::string read_json();
  // A data URI's bytes, or those of a file beside this one.
  std::string read_uri(std::string uri, uint64_t max_bytes) const;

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

  std::string read_buffer(Buffer& buffer, Chunk part) const;
  std::string read_part(int index, Chunk part);
  std::string read_meshopt(const tinygltf::Value& packed);
  std::string read_view(const tinygltf::BufferView& view);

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
