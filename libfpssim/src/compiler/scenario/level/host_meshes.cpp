

#include "compiler/scenario/level/host_meshes.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "compiler/geometry/axes.hpp"
#include "compiler/scenario/node.hpp"
#include "compiler/support/error.hpp"
#include "runtime/schema/limits.hpp"

namespace fpssim {
namespace {

Json mesh_to_json(const fps_mesh& mesh) {
  constexpr size_t packed = 3 * sizeof(float);
  const size_t stride = mesh.vertex_stride != 0 ? mesh.vertex_stride : packed;
  if (stride < packed) throw Error("a mesh's vertex_stride must be 0, or at least 12");
  Json vertices = Json::array();
  for (size_t i = 0; i < mesh.vertex_count; ++i) {
    std::array<float, 3> given{};
    std::memcpy(given.data(), reinterpret_cast<const char*>(mesh.vertices) + i * stride, packed);
    if (!std::isfinite(given[0] + given[1] + given[2]))
      throw Error("vertex " + std::to_string(i) + " of a mesh is not finite");
    const WorldPoint point = from_host({given[0], given[1], given[2]}, mesh.axes);
    vertices.push_back({point.x, point.y, point.z});
  }
  Json triangles = Json::array();
  for (size_t i = 0; i < 3 * mesh.triangle_count; i += 3)
    triangles.push_back({mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]});
  Json object{{"vertices", std::move(vertices)}, {"triangles", std::move(triangles)}};
  if (!std::isfinite(mesh.scale)) throw Error("a mesh's scale is not finite");
  if (mesh.scale != 0) object["scale"] = mesh.scale;
  if (mesh.layers != 0) object["layers"] = mesh.layers;
  if (mesh.clip != 0) object["clip"] = true;
  return object;
}

}  // namespace

Source with_meshes(const Source& source, std::span<const fps_mesh> meshes) {
  if (meshes.empty()) return source;
  size_t total = 0;
  for (const fps_mesh& mesh : meshes) {
    if (std::max(mesh.triangle_count, mesh.vertex_count / 3) > max_triangles - total)
      throw Error("the meshes are past the limit of " + std::to_string(max_triangles) +
                  " triangles");
    total += mesh.triangle_count;
  }
  // These refuse a level that is a list, and anything else of the wrong shape.
  if (const auto level = Node(*source.document).given("level")) level->items_of("meshes");
  Json document = *source.document;
  for (const fps_mesh& mesh : meshes) document["level"]["meshes"].push_back(mesh_to_json(mesh));
  return {std::make_shared<const Json>(std::move(document)), source.built_ins, source.defaults,
          source.folder};
}

}  // namespace fpssim
