#include "compiler/import/gltf/gltf_nodes.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/import/gltf/gltf_accessor.hpp"

namespace fpssim {
namespace {

std::vector<int> parentless_nodes(const tinygltf::Model& model) {
  std::set<int> children;
  for (const auto& node : model.nodes) children.insert(node.children.begin(), node.children.end());
  std::vector<int> roots;
  for (int i = 0; i < static_cast<int>(model.nodes.size()); ++i) {
    if (!children.contains(i)) roots.push_back(i);
  }
  return roots;
}

std::vector<int> scene_roots(const tinygltf::Model& model) {
  if (model.scenes.empty()) return parentless_nodes(model);
  return gltf_item(model.scenes, "scenes", std::max(model.defaultScene, 0)).nodes;
}

PlacedNode place_node(const tinygltf::Model& model, int index, const PlacedNode& parent,
                      NodeChooser& chooser) {
  const tinygltf::Node& node = model.nodes[index];
  const std::array<std::string_view, 1> name{node.name.empty() && node.mesh >= 0
                                                 ? gltf_item(model.meshes, "meshes", node.mesh).name
                                                 : node.name};
  const GltfTransform own = with_error_context(gltf_place("nodes", index), Fault::input, [&] {
    return node.matrix.empty() ? transform_from_parts(node.translation, node.rotation, node.scale)
                               : transform_from_matrix(node.matrix);
  });
  return {index, composed(parent.transform, own), chooser.choose(parent.choice, name)};
}

// The roots and all under them. There is no recursion, since a chain may be of any length.
std::vector<PlacedNode> place_nodes(const tinygltf::Model& model, const std::vector<int>& roots,
                                    NodeChooser& chooser) {
  std::vector<PlacedNode> placed;
  std::vector<char> seen(model.nodes.size());
  const auto place_all = [&](const std::vector<int>& children, const PlacedNode& parent) {
    for (const int child : children) {
      if (std::exchange(gltf_item(seen, "nodes", child), 1) != 0) {
        throw Error(gltf_place("nodes", child) + " has two parents, or is part of a cycle");
      }
      placed.push_back(place_node(model, child, parent, chooser));
    }
  };
  place_all(roots, {-1, GltfTransform::Identity(), chooser.root()});
  for (size_t next = 0; next < placed.size();) {
    const PlacedNode parent = placed[next++];
    place_all(model.nodes[parent.index].children, parent);
  }
  return placed;
}

}  // namespace

std::vector<PlacedNode> place_mesh_nodes(const tinygltf::Model& model, NodeChooser& chooser) {
  std::vector<PlacedNode> nodes = place_nodes(model, scene_roots(model), chooser);
  std::erase_if(nodes, [&](const PlacedNode& node) {
    return !node.choice.taken() || model.nodes[node.index].mesh < 0;
  });
  return nodes;
}

std::span<const GltfTransform> GltfSkins::joints_of(const PlacedNode& node) {
  const int skin = file_.model().nodes[node.index].skin;
  if (skin < 0) return {};
  if (!skins_.contains(skin)) skins_[skin] = read_skin(skin);
  const std::vector<GltfTransform>& joints = skins_[skin];
  file_.spend(joints.size() * sizeof(int));
  const bool at_rest = std::ranges::all_of(joints, [&](const GltfTransform& joint) {
    return joint.leftCols<3>().isApprox(node.transform.leftCols<3>(), 1e-6) &&
           (joint.col(3) - node.transform.col(3)).isZero(1e-5);
  });
  return at_rest ? std::span<const GltfTransform>() : joints;
}

std::vector<GltfTransform> GltfSkins::read_skin(int index) {
  const tinygltf::Skin& skin = gltf_item(file_.model().skins, "skins", index);
  std::vector<GltfTransform> joints;
  joints.reserve(skin.joints.size());
  for (const int node : skin.joints) joints.push_back(node_transform(node));
  if (skin.inverseBindMatrices < 0) return joints;
  const GltfAccessor matrices(file_, skin.inverseBindMatrices, TINYGLTF_TYPE_MAT4);
  if (matrices.size() < joints.size()) {
    throw Error(gltf_place("skins", index) + " has more joints than inverseBindMatrices");
  }
  for (size_t i = 0; i < joints.size(); ++i) {
    GltfTransform unbind;
    for (int column = 0; column < 4; ++column)
      unbind.col(column) = Eigen::Vector3d(matrices.column(i, column).data());
    joints[i] = composed(joints[i], unbind);
  }
  return joints;
}

// A joint need not be in the scene.
const GltfTransform& GltfSkins::node_transform(int index) {
  const tinygltf::Model& model = file_.model();
  if (nodes_.empty()) {
    NodeChooser all({}, 0);
    nodes_.resize(model.nodes.size());
    for (const PlacedNode& node : place_nodes(model, parentless_nodes(model), all))
      nodes_[node.index] = node.transform;
  }
  const std::optional<GltfTransform>& transform = gltf_item(nodes_, "nodes", index);
  if (!transform) throw Error(gltf_place("nodes", index) + " is part of a cycle");
  return *transform;
}

}  // namespace fpssim
