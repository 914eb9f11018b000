#include "compiler/import/gltf/gltf.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/import/gltf/gltf_looks.hpp"
#include "compiler/import/gltf/gltf_nodes.hpp"
#include "compiler/import/gltf/gltf_surface.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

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

// A surface as one node has it.
struct PosedSurface {
  const GltfSurface& surface;
  std::vector<GltfSurface::Morph> morphs;
  std::span<const GltfTransform> joints;  // if there are any, they replace the node's transform
};

void add_surface(LevelParts& parts, const PosedSurface& posed, const PlacedNode& node,
                 const GltfTransform& instance, const MeshFrame& frame,
                 std::optional<GltfLooks>& looks) {
  const auto& [surface, morphs, joints] = posed;
  GltfTransform transform = composed(node.transform, instance);
  for (size_t i = 0; i < surface.triangle_count(); ++i) {
    WorldTriangle triangle{{}, node.choice.layers, node.choice.clip};
    std::array<size_t, 3> vertices = surface.triangle(i);
    for (size_t k = 0; k < vertices.size(); ++k) {
      if (!joints.empty())
        transform = composed(surface.skin_transform(vertices[k], joints), instance);
      const Eigen::Vector3d point = transformed(transform, surface.position(vertices[k], morphs));
      triangle.corners[k] = to_world({point.x(), point.y(), point.z()}, frame);
    }
    if (mirrors(transform)) {
      std::swap(triangle.corners[1], triangle.corners[2]);
      std::swap(vertices[1], vertices[2]);
    }
    add_triangle(parts, triangle);
    if (looks && !triangle.clip)
      looks->drawn().add({triangle.corners, triangle.layers, looks->of(surface, vertices)});
  }
}

class MeshReader {
 public:
  MeshReader(GltfFile& file, DrawnParts* drawn) : file_(file), skins_(file) {
    if (drawn != nullptr) looks_.emplace(file, *drawn);
  }

  const std::set<std::string>& left_out() const { return left_out_; }

  // Stops once it is past the limit, so the sum cannot overflow.
  uint64_t count_triangles(const tinygltf::Node& node) {
    const std::vector<GltfSurface>& surfaces = surfaces_of(node.mesh);
    const uint64_t copies = Instances(file_, node).size();
    uint64_t count = 0;
    for (size_t i = 0; copies > 0 && i < surfaces.size() && count <= max_triangles; ++i) {
      count += copies * surfaces[i].triangle_count();
    }
    return count;
  }

  void add(LevelParts& parts, const PlacedNode& placed, const MeshFrame& frame) {
    const tinygltf::Node& node = file_.model().nodes[placed.index];
    const std::vector<GltfSurface>& surfaces = surfaces_of(node.mesh);
    if (surfaces.empty()) return;
    const Instances instances(file_, node);
    if (instances.size() == 0) return;
    const std::vector<double>& weights =
        node.weights.empty() ? file_.model().meshes[node.mesh].weights : node.weights;
    const bool has_joints = std::ranges::any_of(surfaces, &GltfSurface::joint_sets);
    const auto joints = has_joints ? skins_.joints_of(placed) : std::span<const GltfTransform>();
    std::vector<PosedSurface> posed;
    for (const GltfSurface& surface : surfaces) {
      posed.push_back({surface, surface.morphs(file_, weights),
                       surface.joint_sets() > 0 ? joints : joints.first(0)});
      // Every corner reads each of these lists.
      const uint64_t lists = posed.back().morphs.size() + surface.joint_sets();
      file_.spend(lists * instances.size() * surface.triangle_count() * 3 * sizeof(float));
    }
    for (size_t i = 0; i < instances.size(); ++i) {
      const GltfTransform instance = instances[i];
      for (const PosedSurface& surface : posed) {
        add_surface(parts, surface, placed, instance, frame, looks_);
      }
    }
  }

 private:
  const std::vector<GltfSurface>& surfaces_of(int index) {
    const auto [entry, is_new] = meshes_.try_emplace(index);
    if (!is_new) return entry->second;
    const tinygltf::Mesh& mesh = gltf_item(file_.model().meshes, "meshes", index);
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      const std::optional<GltfSurface> surface = read_surface(primitive);
      if (surface && surface->triangle_count() > 0) entry->second.push_back(*surface);
    }
    return entry->second;
  }

  std::optional<GltfSurface> read_surface(const tinygltf::Primitive& primitive) {
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
      throw Error("glTF has no primitive mode " + std::to_string(primitive.mode));
    }
    const bool has_triangles = primitive.mode >= TINYGLTF_MODE_TRIANGLES;
    if (has_triangles && primitive.attributes.contains("POSITION")) {
      return GltfSurface(file_, primitive, looks_.has_value());
    }
    left_out_.insert(has_triangles ? "meshes without positions" : "points and lines");
    return std::nullopt;
  }

  GltfFile& file_;
  GltfSkins skins_;
  std::optional<GltfLooks> looks_;
  std::map<int, std::vector<GltfSurface>> meshes_;
  std::set<std::string> left_out_;
};

}  // namespace

void add_gltf(LevelParts& parts, const LevelFile& file, const MeshFrame& frame) {
  GltfFile gltf(file.path);
  NodeChooser chooser(file.nodes, file.layers);
  const std::vector<PlacedNode> nodes = place_mesh_nodes(gltf.model(), chooser);

  // Counted first, since a small file can ask for billions.
  MeshReader reader(gltf, file.drawn);
  uint64_t count = 0;
  for (const PlacedNode& node : nodes) {
    count += with_error_context(gltf_place("nodes", node.index), Fault::input, [&] {
      return reader.count_triangles(gltf.model().nodes[node.index]);
    });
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
    with_error_context(gltf_place("nodes", node.index), Fault::input,
                       [&] { reader.add(parts, node, frame); });
  }
  parts.left_out.insert(parts.left_out.end(), reader.left_out().begin(), reader.left_out().end());
}

}  // namespace fpssim
