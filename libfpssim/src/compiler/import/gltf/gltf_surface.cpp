#include "compiler/import/gltf/gltf_surface.hpp"

#include <algorithm>

#include "compiler/support/text.hpp"

namespace fpssim {

// Where a primitive's lists are: in its Draco data, or else in buffer views.
class GltfSurface::Source {
 public:
  Source(GltfFile& file, const tinygltf::Primitive& primitive)
      : file_(file), primitive_(primitive) {
    const auto packed = primitive.extensions.find(gltf_draco);
    if (packed == primitive.extensions.end()) return;
    // Draco rounds, so a plain copy is better if there is one.
    const tinygltf::Accessor& plain =
        gltf_item(file.model().accessors, "accessors", accessor("POSITION"));
    if (!file.is_required(gltf_draco) && (plain.bufferView >= 0 || plain.sparse.isSparse)) return;
    ids_ = packed->second.Get("attributes");
    if (!packed->second.Has("bufferView") || !ids_.Has("POSITION")) {
      throw Error(std::string(gltf_draco) + " needs a bufferView and a POSITION");
    }
    const std::string_view bytes = file.view(packed->second.Get("bufferView").GetNumberAsInt());
    file.spend(bytes.size());
    draco_.emplace(bytes);
  }

  bool has(const std::string& name) const { return primitive_.attributes.contains(name); }
  bool is_vec4(const std::string& name) const {
    return gltf_item(file_.model().accessors, "accessors", accessor(name)).type ==
           TINYGLTF_TYPE_VEC4;
  }

  // Draco turns a strip into a list.
  int mode() const { return draco_ ? TINYGLTF_MODE_TRIANGLES : primitive_.mode; }

  GltfAccessor attribute(const std::string& name, int type) const {
    if (!draco_ || !ids_.Has(name)) return {file_, accessor(name), type};
    const tinygltf::Accessor& described =
        gltf_item(file_.model().accessors, "accessors", accessor(name));
    return {file_, draco_->attribute(ids_.Get(name).GetNumberAsInt()), type, described};
  }

  std::optional<GltfAccessor> indices() const {
    if (draco_) return GltfAccessor(file_, draco_->indices(), TINYGLTF_TYPE_SCALAR, {});
    if (!has(gltf_indices)) return std::nullopt;
    GltfAccessor list = attribute(gltf_indices, TINYGLTF_TYPE_SCALAR);
    if (list.holds_indices()) return list;
    throw Error(gltf_place("accessors", accessor(gltf_indices)) + ": expected unsigned integers");
  }

 private:
  int accessor(const std::string& name) const {
    if (!has(name)) throw Error("its mesh has no " + name);
    return primitive_.attributes.at(name);
  }

  GltfFile& file_;
  const tinygltf::Primitive& primitive_;
  std::optional<DracoMesh> draco_;
  tinygltf::Value ids_;  // of the attributes in draco_, by name
};

GltfSurface::GltfSurface(GltfFile& file, const tinygltf::Primitive& primitive, bool with_looks)
    : GltfSurface(Source(file, primitive), primitive, with_looks) {}

GltfSurface::GltfSurface(const Source& source, const tinygltf::Primitive& primitive,
                         bool with_looks)
    : primitive_(&primitive),
      mode_(source.mode()),
      positions_(source.attribute("POSITION", TINYGLTF_TYPE_VEC3)),
      indices_(source.indices()) {
  for (size_t set = 0; source.has("JOINTS_" + std::to_string(set)); ++set) {
    const auto list = [&](const std::string& prefix) {
      const std::string name = prefix + std::to_string(set);
      return for_each_vertex(source.attribute(name, TINYGLTF_TYPE_VEC4), name);
    };
    influences_.push_back({list("JOINTS_"), list("WEIGHTS_")});
  }
  const auto looks = [&](const std::string& name) -> std::optional<GltfAccessor> {
    if (!with_looks || !source.has(name)) return std::nullopt;
    const int type = name != "COLOR_0"      ? TINYGLTF_TYPE_VEC2
                     : source.is_vec4(name) ? TINYGLTF_TYPE_VEC4
                                            : TINYGLTF_TYPE_VEC3;
    return for_each_vertex(source.attribute(name, type), name);
  };
  places_ = {looks("TEXCOORD_0"), looks("TEXCOORD_1")};
  colors_ = looks("COLOR_0");
}

GltfAccessor GltfSurface::for_each_vertex(GltfAccessor list, const std::string& name) const {
  if (list.size() >= positions_.size()) return list;
  throw Error("its mesh has " + std::to_string(positions_.size()) + " vertices, but " + name +
              " has only " + std::to_string(list.size()));
}

size_t GltfSurface::triangle_count() const {
  const size_t corners = (indices_ ? *indices_ : positions_).size();
  return mode_ == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<size_t>(corners, 2) - 2;
}

std::array<size_t, 3> GltfSurface::triangle(size_t i) const {
  std::array<size_t, 3> corners{3 * i, 3 * i + 1, 3 * i + 2};
  if (mode_ == TINYGLTF_MODE_TRIANGLE_STRIP) corners = {i, i + 1 + i % 2, i + 2 - i % 2};
  if (mode_ == TINYGLTF_MODE_TRIANGLE_FAN) corners = {i + 1, i + 2, 0};
  for (size_t& corner : corners) {
    if (indices_) corner = static_cast<size_t>((*indices_)[corner][0]);
    if (corner < positions_.size()) continue;
    throw Error("a triangle uses vertex " + std::to_string(corner) + ", but its mesh has only " +
                std::to_string(positions_.size()));
  }
  return corners;
}

std::vector<GltfSurface::Morph> GltfSurface::morphs(GltfFile& file,
                                                    std::span<const double> weights) const {
  std::vector<Morph> morphs;
  const size_t count = std::min(weights.size(), primitive_->targets.size());
  file.spend(count * sizeof(double));
  for (size_t i = 0; i < count; ++i) {
    const std::map<std::string, int>& target = primitive_->targets[i];
    if (weights[i] == 0 || !target.contains("POSITION")) continue;
    const GltfAccessor offsets(file, target.at("POSITION"), TINYGLTF_TYPE_VEC3);
    morphs.push_back({for_each_vertex(offsets, "a morph target"), weights[i]});
  }
  return morphs;
}

Eigen::Vector3d GltfSurface::position(size_t vertex, std::span<const Morph> morphs) const {
  Eigen::Vector3d point(positions_[vertex].data());
  for (const Morph& morph : morphs)
    point += morph.weight * Eigen::Vector3d(morph.offsets[vertex].data());
  return point;
}

GltfTransform GltfSurface::skin_transform(size_t vertex,
                                          std::span<const GltfTransform> joints) const {
  GltfTransform sum = GltfTransform::Zero();
  double total = 0;
  for (const Influence& influence : influences_) {
    const GltfAccessor::Element chosen = influence.joints[vertex];
    const GltfAccessor::Element weights = influence.weights[vertex];
    for (size_t i = 0; i < chosen.size(); ++i) {
      if (weights[i] == 0) continue;
      const bool exists = chosen[i] >= 0 && chosen[i] < joints.size();
      if (!exists) {
        throw Error("a vertex uses joint " + number_text(chosen[i]) + ", but its skin has only " +
                    std::to_string(joints.size()));
      }
      sum += weights[i] * joints[static_cast<size_t>(chosen[i])];
      total += weights[i];
    }
  }
  // Rounded weights do not add up to 1, and exporters leave some vertices with none.
  if (total == 0) return GltfTransform::Identity();
  return sum / total;
}

}  // namespace fpssim
