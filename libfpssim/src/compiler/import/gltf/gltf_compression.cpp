#include "compiler/import/gltf/gltf_compression.hpp"

#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>
#include <meshoptimizer.h>
#include <tiny_gltf.h>

#include <array>

#include "compiler/support/bytes.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

// Quantized numbers come as they are stored, 32 bits wide. This is Draco's own formula for them:
// its build may fuse the multiply and the add, and give a level other bits on another processor.
class Dequantizer {
 public:
  explicit Dequantizer(const draco::PointAttribute& values) {
    if (!grid_.InitFromAttribute(values)) return;
    step_ = grid_.range() / static_cast<float>((uint64_t{1} << grid_.quantization_bits()) - 1);
  }

  float operator()(float stored, int axis) const {
    return grid_.is_initialized() ? stored * step_ + grid_.min_value(axis) : stored;
  }

 private:
  draco::AttributeQuantizationTransform grid_;
  float step_ = 0;
};

// The library asserts these.
bool is_allowed(const MeshoptLayout& layout) {
  const auto& [mode, filter, count, stride] = layout;
  const bool plain = filter.empty() || filter == "NONE";
  if (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) {
    return plain && (stride == 2 || stride == 4);
  }
  if (mode != "ATTRIBUTES" || stride == 0 || stride > 256 || stride % 4 != 0) return false;
  return plain || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
         (filter == "QUATERNION" && stride == 8);
}

}  // namespace

DracoMesh::DracoMesh(std::string_view packed) {
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  draco::Decoder decoder;
  decoder.SetSkipAttributeTransform(draco::GeometryAttribute::POSITION);
  decoder.SetSkipAttributeTransform(draco::GeometryAttribute::GENERIC);
  auto result = decoder.DecodeMeshFromBuffer(&buffer);
  if (!result.ok()) {
    throw Error("its Draco data is damaged: " + printable(result.status().error_msg_string()));
  }
  mesh_ = std::move(result).value();
  if (mesh_->num_faces() > max_triangles || mesh_->num_points() > 3 * max_triangles) {
    throw Error("its Draco data is past the limit of " + std::to_string(max_triangles) +
                " triangles");
  }
}

DracoMesh::~DracoMesh() = default;

UnpackedList DracoMesh::indices() const {
  UnpackedList list{.component_type = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT};
  for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh_->face(face))
      append_number(list.bytes, point.value());
  }
  return list;
}

UnpackedList DracoMesh::attribute(int id) const {
  const int index = mesh_->GetAttributeIdByUniqueId(id);
  if (index < 0) throw Error("its Draco data has no attribute " + std::to_string(id));
  draco::PointAttribute* values = mesh_->attribute(index);
  values->set_normalized(false);  // the accessor decides that
  UnpackedList list{.component_type = TINYGLTF_COMPONENT_TYPE_FLOAT,
                    .components = values->num_components()};
  const Dequantizer dequantize(*values);
  std::array<float, 4> stored{};
  for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
    const draco::AttributeValueIndex at = values->mapped_index(point);
    if (list.components > stored.size() || at.value() >= values->size() ||
        !values->ConvertValue(at, values->num_components(), stored.data())) {
      throw Error("its Draco data is damaged");
    }
    for (size_t axis = 0; axis < list.components; ++axis)
      append_number(list.bytes, dequantize(stored[axis], axis));
  }
  return list;
}

std::string unpack_meshopt(std::string_view packed, const MeshoptLayout& layout) {
  const auto& [mode, filter, count, stride] = layout;
  if (!is_allowed(layout)) {
    throw Error("meshopt has no mode " + in_quotes(mode) + " with the filter " +
                in_quotes(filter.empty() ? "NONE" : filter) + " for " + std::to_string(count) +
                " elements of " + std::to_string(stride) + " bytes");
  }
  auto* decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  std::string bytes(count * stride, '\0');
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
             packed.size()) != 0) {
    throw Error(
        "its meshopt data is damaged, or of a later version than EXT_meshopt_compression's");
  }
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

}  // namespace fpssim
