// Unpacks what KHR_draco_mesh_compression and EXT_meshopt_compression hold.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace draco {
class Mesh;
}

namespace fpssim {

// Numbers or vectors with no gaps between them.
struct UnpackedList {
  std::string bytes;
  int component_type = 0;  // as glTF numbers them
  size_t components = 1;   // in one element
};

class DracoMesh {
 public:
  explicit DracoMesh(std::string_view packed);
  ~DracoMesh();

  // Three for each triangle.
  UnpackedList indices() const;
  // As floats, not yet normalized.
  UnpackedList attribute(int id) const;

 private:
  std::unique_ptr<draco::Mesh> mesh_;
};

struct MeshoptLayout {
  std::string mode;
  std::string filter;  // empty for none
  size_t count = 0;    // of elements
  size_t stride = 0;   // bytes
};

std::string unpack_meshopt(std::string_view packed, const MeshoptLayout& layout);

}  // namespace fpssim
