#include "level/gltf.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "level/gltf_accessor.hpp"
#include "level/gltf_transform.hpp"
#include "schema/limits.hpp"

namespace fpssim {
namespace {

// A primitive that has triangles.
struct Surface {
  int mode;
  GltfAccessor positions;
  std::optional<GltfAccessor> indices;

  size_t triangle_count() const {
    const size_t corners = (indices ? *indices : positions).size();
    return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<size_t>(corners, 2) - 2;
  }

  std::array<size_t, 3> triangle(size_t i) const {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) return {i, i + 1 + i % 2, i + 2 - i % 2};
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {i + 1, i + 2, 0};
    return {3 * i, 3 * i + 1, 3 * i + 2};
  }

  Eigen::Vector3d corner(size_t i) const {
    const size_t vertex = indices ? static_cast<size_t>((*indices)[i][0]) : i;
    if (vertex >= positions.size()) {
      throw Error("a triangle uses vertex " + std::to_string(vertex) + ", but its mesh has only " +
                  std::to_string(positions.size()));
    }
    const GltfAccessor::Element position = positions[vertex];
    return {position[0], position[1], position[2]};
  }
};

// The copies that EXT_mesh_gpu_instancing makes of a node's mesh; without it, one.
class Instances {
 public:
  Instances(GltfFile& file, const tinygltf::Node& node) {
    const auto found = node.extensions.find("EXT_mesh_gpu_instancing");
    if (found == node.extensions.end() || !found->second.Has("attributes")) return;
    const tinygltf::Value& attributes = found->second.Get("attributes");
    constexpr std::array names{"TRANSLATION", "ROTATION", "SCALE"};
    for (size_t i = 0; i < names.size(); ++i) {
      if (!attributes.Has(names[i])) continue;
      const GltfAccessor list(file, attributes.Get(names[i]).GetNumberAsInt(),
                              i == 1 ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3);
      if (count_ && *count_ != list.size()) throw Error("its lists of instances differ in length");
      count_ = list.size();
      lists_[i] = list;
    }
  }

  size_t size() const { return count_.value_or(1); }

  GltfTransform operator[](size_t index) const {
    std::array<GltfAccessor::Element, 3> parts{{{}, {0, 0, 0, 1}, {1, 1, 1}}};
    for (size_t i = 0; i < parts.size(); ++i) {
      if (lists_[i]) parts[i] = (*lists_[i])[index];
    }
    return transform_from_parts({parts[0].data(), 3}, parts[1], {parts[2].data(), 3});
  }

 private:
  std::array<std::optional<GltfAccessor>, 3> lists_;
  std::optional<size_t> count_;
};

struct PlacedNode {
  int index;
  GltfTransform transform;
  NodeChoice choice;
};

// Those of the default scene. A file without scenes gives every node that has no parent.
std::vector<int> root_nodes(const tinygltf::Model& model) {
  if (!model.scenes.empty()) {
    return gltf_item(model.scenes, "scenes", std::max(model.defaultScene, 0)).nodes;
  }
  std::set<int> children;
  for (const auto& node : model.nodes) children.insert(node.children.begin(), node.children.end());
  std::vector<int> roots;
  for (int i = 0; i < static_cast<int>(model.nodes.size()); ++i) {
    if (!children.contains(i)) roots.push_back(i);
  }
  return roots;
}

PlacedNode place_node(const tinygltf::Model& model, int index, const PlacedNode& parent,
                      NodeChooser& chooser) {
  const tinygltf::Node& node = model.nodes[index];
  const std::array<std::string_view, 1> name{node.name.empty() && node.mesh >= 0
                                                 ? gltf_item(model.meshes, "meshes", node.mesh).name
                                                 : node.name};
  const GltfTransform own = concerning(gltf_place("nodes", index), Fault::input, [&] {
    return node.matrix.empty() ? transform_from_parts(node.translation, node.rotation, node.scale)
                               : transform_from_matrix(node.matrix);
  });
  return {index, composed(parent.transform, own), chooser.choose(parent.choice, name)};
}

// Those that are taken and have a mesh. There is no recursion, since a chain may be of any length.
std::vector<PlacedNode> place_nodes(const tinygltf::Model& model, NodeChooser& chooser) {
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
  place_all(root_nodes(model), {-1, GltfTransform::Identity(), chooser.root()});
  for (size_t next = 0; next < placed.size();) {
    const PlacedNode parent = placed[next++];
    place_all(model.nodes[parent.index].children, parent);
  }
  std::erase_if(placed, [&](const PlacedNode& node) {
    return !node.choice.taken() || model.nodes[node.index].mesh < 0;
  });
  return placed;
}

class MeshReader {
 public:
  explicit MeshReader(GltfFile& file) : file_(file) {}

  const std::set<std::string>& left_out() const { return left_out_; }

  // Stops once it is past the limit, so the sum cannot overflow.
  uint64_t count_triangles(const tinygltf::Node& node) {
    const std::vector<Surface>& surfaces = surfaces_of(node.mesh);
    if (node.skin >= 0) left_out_.insert("the poses of skinned meshes");
    note_weights(node.weights);
    const uint64_t copies = Instances(file_, node).size();
    uint64_t count = 0;
    for (size_t i = 0; copies > 0 && i < surfaces.size() && count <= max_triangles; ++i) {
      count += copies * surfaces[i].triangle_count();
    }
    return count;
  }

  void add(LevelParts& parts, const PlacedNode& placed, const MeshFrame& frame) {
    const tinygltf::Node& node = file_.model().nodes[placed.index];
    const std::vector<Surface>& surfaces = surfaces_of(node.mesh);
    if (surfaces.empty()) return;
    const Instances instances(file_, node);
    for (size_t i = 0; i < instances.size(); ++i) {
      const PlacedNode copy{placed.index, composed(placed.transform, instances[i]), placed.choice};
      for (const Surface& surface : surfaces) add_surface(parts, surface, copy, frame);
    }
  }

 private:
  static void add_surface(LevelParts& parts, const Surface& surface, const PlacedNode& node,
                          const MeshFrame& frame) {
    const auto at = [&](size_t i) {
      const Eigen::Vector3d point = transformed(node.transform, surface.corner(i));
      return to_world({point.x(), point.y(), point.z()}, frame);
    };
    const bool mirrored = mirrors(node.transform);
    for (size_t i = 0; i < surface.triangle_count(); ++i) {
      auto [a, b, c] = surface.triangle(i);
      if (mirrored) std::swap(b, c);
      add_triangle(parts, {{at(a), at(b), at(c)}, node.choice.layers, node.choice.clip});
    }
  }

  void note_weights(const std::vector<double>& weights) {
    if (std::ranges::any_of(weights, [](double weight) { return weight != 0; })) {
      left_out_.insert("morph targets (shape keys)");
    }
  }

  const std::vector<Surface>& surfaces_of(int index) {
    const auto [entry, is_new] = meshes_.try_emplace(index);
    if (!is_new) return entry->second;
    const tinygltf::Mesh& mesh = gltf_item(file_.model().meshes, "meshes", index);
    note_weights(mesh.weights);
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      const std::optional<Surface> surface = read_surface(primitive);
      if (surface && surface->triangle_count() > 0) entry->second.push_back(*surface);
    }
    return entry->second;
  }

  std::optional<Surface> read_surface(const tinygltf::Primitive& primitive) {
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
      throw Error("glTF has no primitive mode " + std::to_string(primitive.mode));
    }
    const auto position = primitive.attributes.find("POSITION");
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || position == primitive.attributes.end()) {
      left_out_.insert(primitive.mode < TINYGLTF_MODE_TRIANGLES ? "points and lines"
                                                                : "meshes without positions");
      return std::nullopt;
    }
    Surface surface{primitive.mode, {file_, position->second, TINYGLTF_TYPE_VEC3}};
    if (primitive.indices < 0) return surface;
    if (!surface.indices.emplace(file_, primitive.indices, TINYGLTF_TYPE_SCALAR).holds_indices()) {
      throw Error(gltf_place("accessors", primitive.indices) + ": expected unsigned integers");
    }
    return surface;
  }

  GltfFile& file_;
  std::map<int, std::vector<Surface>> meshes_;
  std::set<std::string> left_out_;
};

}  // namespace

void add_gltf(LevelParts& parts, const LevelFile& file, const MeshFrame& frame) {
  GltfFile gltf(file.path);
  NodeChooser chooser(file.nodes, file.layers);
  const std::vector<PlacedNode> nodes = place_nodes(gltf.model(), chooser);

  // Counted first, since a small file can ask for billions.
  MeshReader reader(gltf);
  uint64_t count = 0;
  for (const PlacedNode& node : nodes) {
    count += concerning(gltf_place("nodes", node.index), Fault::input,
                        [&] { return reader.count_triangles(gltf.model().nodes[node.index]); });
    if (count <= max_triangles) continue;
    throw Error("with every instance, the scene is past the limit of " +
                std::to_string(max_triangles) + " triangles");
  }
  chooser.finish(count > 0);
  if (count == 0) {
    const std::set<std::string>& others = reader.left_out();
    throw Error("the scene has no triangles" +
                (others.empty() ? "" : ", only " + *others.rbegin()));
  }

  parts.triangles.reserve(parts.triangles.size() + count);
  for (const PlacedNode& node : nodes) {
    concerning(gltf_place("nodes", node.index), Fault::input,
               [&] { reader.add(parts, node, frame); });
  }
  parts.left_out.insert(parts.left_out.end(), reader.left_out().begin(), reader.left_out().end());
}

}  // namespace fpssim
