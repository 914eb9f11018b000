// The triangles of a glTF primitive, and where a pose puts their corners.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compiler/import/gltf/gltf_accessor.hpp"
#include "compiler/import/gltf/gltf_transform.hpp"

namespace fpssim {

class GltfSurface {
 public:
  // The primitive must have positions, and be a list, strip or fan of triangles.
  GltfSurface(GltfFile& file, const tinygltf::Primitive& primitive, bool with_looks);

  size_t triangle_count() const;
  // The numbers of its three vertices.
  std::array<size_t, 3> triangle(size_t i) const;

  // A morph target that is in effect.
  struct Morph {
    GltfAccessor offsets;
    double weight;
  };
  std::vector<Morph> morphs(GltfFile& file, std::span<const double> weights) const;
  Eigen::Vector3d position(size_t vertex, std::span<const Morph> morphs) const;

  // How many lists of four joints each vertex has.
  size_t joint_sets() const { return influences_.size(); }
  // The weighted mean of the transforms of the vertex's joints.
  GltfTransform skin_transform(size_t vertex, std::span<const GltfTransform> joints) const;

  // Negative for none.
  int material() const { return primitive_->material; }
  // By vertex, if it has them and was read with its looks.
  const std::optional<GltfAccessor>& places(bool second) const {
    return places_.at(second ? 1 : 0);
  }
  const std::optional<GltfAccessor>& colors() const { return colors_; }

 private:
  class Source;
  struct Influence {
    GltfAccessor joints;
    GltfAccessor weights;
  };

  GltfSurface(const Source& source, const tinygltf::Primitive& primitive, bool with_looks);
  GltfAccessor for_each_vertex(GltfAccessor list, const std::string& name) const;

  const tinygltf::Primitive* primitive_;
  int mode_;
  GltfAccessor positions_;
  std::optional<GltfAccessor> indices_;
  std::vector<Influence> influences_;
  std::array<std::optional<GltfAccessor>, 2> places_;
  std::optional<GltfAccessor> colors_;
};

}  // namespace fpssim
