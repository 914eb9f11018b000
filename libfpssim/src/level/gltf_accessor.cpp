#include "level/gltf_accessor.hpp"

#include <algorithm>
#include <limits>

#include "io/bytes.hpp"

namespace fpssim {
namespace {

size_t component_bytes(int type) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return 1;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return 2;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return 4;
    default: throw Error("glTF has no componentType " + std::to_string(type));
  }
}

template <class Integer>
double take_integer(std::string_view& bytes, bool normalized) {
  const double value = take_number<Integer>(bytes);
  return normalized ? std::max(value / std::numeric_limits<Integer>::max(), -1.0) : value;
}

double take_component(std::string_view& bytes, int type, bool normalized) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return take_integer<int8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return take_integer<uint8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return take_integer<int16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return take_integer<uint16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return take_integer<uint32_t>(bytes, normalized);
    default: return take_number<float>(bytes);
  }
}

}  // namespace

// Every count and offset is under 2^31, so nothing here overflows.
void GltfAccessor::Run::attach(GltfFile& file, int view, size_t offset) {
  const size_t element_bytes = components * component_bytes(component_type);
  bytes = file.view(view);
  stride = file.model().bufferViews[view].byteStride;
  if (stride == 0) stride = element_bytes;
  if (stride < element_bytes) throw Error("its elements are longer than their byteStride");
  if (offset + (size == 0 ? 0 : (size - 1) * stride + element_bytes) > bytes.size()) {
    throw Error("it runs past the end of " + gltf_place("bufferViews", view));
  }
  bytes.remove_prefix(offset);
}

bool GltfAccessor::Run::holds_indices() const {
  return !normalized && (component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
                         component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
                         component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
}

// An accessor with no buffer view holds zeros.
GltfAccessor::Element GltfAccessor::Run::operator[](size_t index) const {
  Element element{};
  if (bytes.empty()) return element;
  std::string_view rest = bytes.substr(index * stride);
  for (size_t i = 0; i < components; ++i) {
    element[i] = take_component(rest, component_type, normalized);
  }
  return element;
}

GltfAccessor::GltfAccessor(GltfFile& file, int index, int type) {
  const tinygltf::Accessor& accessor = gltf_item(file.model().accessors, "accessors", index);
  concerning(gltf_place("accessors", index), Fault::input, [&] {
    const size_t components = tinygltf::GetNumComponentsInType(type);
    if (accessor.type != type) {
      throw Error("expected the type " +
                  (components == 1 ? "SCALAR" : "VEC" + std::to_string(components)));
    }
    size_ = accessor.count;
    plain_ = {.size = size_,
              .component_type = accessor.componentType,
              .components = components,
              .normalized = accessor.normalized};
    if (accessor.bufferView >= 0) plain_.attach(file, accessor.bufferView, accessor.byteOffset);
    if (accessor.sparse.isSparse) attach_sparse(file, accessor);
  });
}

void GltfAccessor::attach_sparse(GltfFile& file, const tinygltf::Accessor& accessor) {
  const auto& sparse = accessor.sparse;
  sparse_values_ = plain_;
  sparse_values_.size = sparse.count;
  sparse_values_.attach(file, sparse.values.bufferView, sparse.values.byteOffset);
  sparse_indices_ = {.size = sparse_values_.size, .component_type = sparse.indices.componentType};
  if (!sparse_indices_.holds_indices()) throw Error("sparse indices must be unsigned integers");
  sparse_indices_.attach(file, sparse.indices.bufferView, sparse.indices.byteOffset);
  file.spend(sparse_indices_.size * sizeof(Element));
  double previous = -1;
  for (size_t i = 0; i < sparse_indices_.size; ++i) {
    const double at = sparse_indices_[i][0];
    if (at <= previous || at >= size_) throw Error("sparse indices must rise, and stay in range");
    previous = at;
  }
}

GltfAccessor::Element GltfAccessor::operator[](size_t index) const {
  for (size_t low = 0, high = sparse_indices_.size; low < high;) {
    const size_t middle = (low + high) / 2;
    const auto at = static_cast<size_t>(sparse_indices_[middle][0]);
    if (at == index) return sparse_values_[middle];
    if (at < index) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return plain_[index];
}

}  // namespace fpssim
