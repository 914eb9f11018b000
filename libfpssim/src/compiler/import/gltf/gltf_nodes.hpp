// Where a glTF file's nodes and joints stand.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "compiler/import/gltf/gltf_file.hpp"
#include "compiler/import/gltf/gltf_transform.hpp"
#include "compiler/import/node_rules.hpp"

namespace fpssim {

struct PlacedNode {
  int index;
  GltfTransform transform;  // into the scene
  NodeChoice choice;
};

// The nodes of the default scene that are taken and have a mesh.
std::vector<PlacedNode> place_mesh_nodes(const tinygltf::Model& model, NodeChooser& chooser);

class GltfSkins {
 public:
  explicit GltfSkins(GltfFile& file) : file_(file) {}

  // The transforms with which the node's joints take a vertex into the scene. Empty if it has no
  // skin, or if its own transform does the same, without the rounding of the inverse bind matrices.
  std::span<const GltfTransform> joints_of(const PlacedNode& node);

 private:
  std::vector<GltfTransform> read_skin(int index);
  const GltfTransform& node_transform(int index);

  GltfFile& file_;
  std::map<int, std::vector<GltfTransform>> skins_;
  std::vector<std::optional<GltfTransform>> nodes_;  // nothing for one in a cycle
};

}  // namespace fpssim
