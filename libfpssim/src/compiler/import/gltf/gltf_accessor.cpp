#include "compiler/import/gltf/gltf_accessor.hpp"

#include <algorithm>

#include "compiler/support/bytes.hpp"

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

std::string type_name(size_t components) {
  if (components == 1) return "SCALAR";
  return components == 16 ? "MAT4" : "VEC" + std::to_string(components);
}

double normalized_unit(const tinygltf::Accessor& accessor) {
  if (!accessor.normalized) return 0;
  switch (accessor.componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return INT8_MAX;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return UINT8_MAX;
    case TINYGLTF_COMPONENT_TYPE_SHORT: return INT16_MAX;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return UINT16_MAX;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return UINT32_MAX;
    default: return 0;
  }
}

double take_component(std::string_view& bytes, int type) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return take_number<int8_t>(bytes);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return take_number<uint8_t>(bytes);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return take_number<int16_t>(bytes);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return take_number<uint16_t>(bytes);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return take_number<uint32_t>(bytes);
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
  if (offset + (size == 0 ? 0 : uint64_t{size - 1} * stride + element_bytes) > bytes.size()) {
    throw Error("it runs past the end of " + gltf_place("bufferViews", view));
  }
  bytes.remove_prefix(offset);
}

bool GltfAccessor::Run::holds_indices() const {
  return unit == 0 && (component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
                       component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
                       component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
}

// An accessor with no buffer view holds zeros.
GltfAccessor::Element GltfAccessor::Run::read(size_t index, size_t column) const {
  Element element{};
  if (bytes.empty()) return element;
  std::string_view rest =
      bytes.substr(index * stride + column * element.size() * component_bytes(component_type));
  for (size_t i = 0; i < std::min(components, element.size()); ++i) {
    element[i] = take_component(rest, component_type);
    if (unit != 0) element[i] = std::max(element[i] / unit, -1.0);
  }
  return element;
}

GltfAccessor::GltfAccessor(GltfFile& file, int index, int type) {
  const tinygltf::Accessor& accessor = gltf_item(file.model().accessors, "accessors", index);
  with_error_context(gltf_place("accessors", index), Fault::input, [&] {
    const size_t components = tinygltf::GetNumComponentsInType(type);
    if (accessor.type != type) {
      throw Error("expected the type " + type_name(components));
    }
    size_ = accessor.count;
    plain_ = {.size = size_,
              .component_type = accessor.componentType,
              .components = components,
              .unit = normalized_unit(accessor)};
    if (accessor.bufferView >= 0) plain_.attach(file, accessor.bufferView, accessor.byteOffset);
    if (accessor.sparse.isSparse) attach_sparse(file, accessor);
  });
}

// The count is the list's own, since exporters write the one from before compression.
GltfAccessor::GltfAccessor(GltfFile& file, UnpackedList list, int type,
                           const tinygltf::Accessor& accessor)
    : unpacked_(std::make_shared<const std::string>(std::move(list.bytes))) {
  const size_t components = tinygltf::GetNumComponentsInType(type);
  if (list.components != components) {
    throw Error("expected its Draco data to have the type " + type_name(components));
  }
  file.spend(unpacked_->size());
  const size_t stride = components * component_bytes(list.component_type);
  size_ = unpacked_->size() / stride;
  plain_ = {*unpacked_, size_, stride, list.component_type, components, normalized_unit(accessor)};
}

void GltfAccessor::attach_sparse(GltfFile& file, const tinygltf::Accessor& accessor) {
  const auto& sparse = accessor.sparse;
  sparse_values_ = plain_;
  sparse_values_.size = sparse.count;
  sparse_values_.attach(file, sparse.values.bufferView, sparse.values.byteOffset);
  sparse_indices_ = {.size = sparse_values_.size, .component_type = sparse.indices.componentType};
  if (!sparse_indices_.holds_indices()) throw Error("sparse indices must be unsigned integers");
  sparse_indices_.attach(file, sparse.indices.bufferView, sparse.indices.byteOffset);
  file.spend(uint64_t{sparse_indices_.size} * sizeof(Element));
  double previous = -1;
  for (size_t i = 0; i < sparse_indices_.size; ++i) {
    const double at = sparse_indices_.read(i)[0];
    if (at <= previous || at >= size_) throw Error("sparse indices must rise, and stay in range");
    previous = at;
  }
}

GltfAccessor::Element GltfAccessor::column(size_t index, size_t which) const {
  for (size_t low = 0, high = sparse_indices_.size; low < high;) {
    const size_t middle = (low + high) / 2;
    const auto at = static_cast<size_t>(sparse_indices_.read(middle)[0]);
    if (at == index) return sparse_values_.read(middle, which);
    if (at < index) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return plain_.read(index, which);
}

}  // namespace fpssim
