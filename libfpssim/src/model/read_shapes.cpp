#include "model/read_shapes.hpp"

#include <algorithm>
#include <filesystem>

#include "io/error.hpp"
#include "level/level_file.hpp"
#include "level/shapes.hpp"
#include "model/read_params.hpp"
#include "schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;

constexpr std::array<Text, 2> up_axes{"y", "z"};
constexpr double no_limit = 1e300;

// A file's or a mesh's own frame. Either part is null if it was not given.
struct Frame {
  int32_t up;
  double scale;
  uint32_t layers;
};

namespace frame {
using Group = Frame;
constexpr Param up_row = choice(FPSSIM_KEY(up), null, up_axes,
                                "Which axis is up: by default y in a file and z in a mesh.");
constexpr Param scale_row =
    precise(FPSSIM_KEY(scale), null, 1e-6, 1e6, "", "Metres in one unit; by default 1.");
constexpr Param layers_row =
    layers(FPSSIM_KEY(layers), 1, "The layers that the file or mesh is on.");

constexpr std::array level_keys{
    custom("file", "An OBJ file, relative to the scenario."),
    up_row,
    scale_row,
    layers_row,
    custom("boxes", "A list of solid boxes."),
    custom("ramps", "A list of wedges."),
    custom("stairs", "A list of flights of equal steps."),
    custom("meshes", "A list of triangle meshes."),
    custom("spawns", R"(A list of points for "position": "spawn".)"),
    custom("navmesh", "Bake settings, or false for none."),
};

constexpr std::array mesh_keys{
    custom("vertices", "A list of points."),
    custom("triangles", "A list of three vertex numbers each, counted from 0."),
    up_row,
    scale_row,
    layers_row,
};
}  // namespace frame

namespace shape {
struct Group {
  WorldPoint min;
  WorldPoint max;
  float yaw;
  uint32_t layers;
  Rise direction;
  int32_t steps;
};
constexpr std::array<Text, 4> directions{"+x", "-x", "+y", "-y"};
// Boxes take the first four, and ramps the first five.
constexpr std::array keys{
    required(point(FPSSIM_KEY(min), "The lowest corner of the box that it fills.")),
    required(point(FPSSIM_KEY(max), "The highest corner.")),
    real(FPSSIM_KEY(yaw), 0, -1e6, 1e6, "degrees", "Turns it about its centre."),
    layers(FPSSIM_KEY(layers), 1, "The layers that it is on."),
    choice(FPSSIM_KEY(direction), 0, directions, "The way in which it rises."),
    whole(FPSSIM_KEY(steps), null, 1, 10'000, "By default, enough to keep each within 0.2 m."),
};
}  // namespace shape

namespace spawn_point {
using Group = SpawnPoint;
constexpr std::array keys{
    required(point(FPSSIM_KEY(position), "Where the feet go.")),
    real(FPSSIM_KEY(yaw), 0, -1e6, 1e6, "degrees", "The way that the actor faces."),
    whole(FPSSIM_KEY(team), null, 0, 1e9, "The only team that uses it; null for any."),
};
}  // namespace spawn_point

template <class Add>
void read_each_shape(const Node& object, std::string_view key, const ParamGroup& table, Add add) {
  for (const Node& item : object.items_of(key)) {
    const auto shape = read_group<shape::Group>(item, table, 1);
    check_corners(item, shape.min, shape.max);
    concerning(item.path(), Fault::scenario, [&] {
      add(ShapeBox{shape.min, shape.max, shape.yaw, shape.layers}, shape);
    });
  }
}

std::optional<UpAxis> up_of(const Frame& frame) {
  return frame.up < 0 ? std::nullopt : std::optional(static_cast<UpAxis>(frame.up));
}

std::optional<double> scale_of(const Frame& frame) {
  return frame.scale == unlimited ? std::nullopt : std::optional(frame.scale);
}

void read_mesh(const Node& mesh, LevelParts& parts) {
  const auto given = read_group<Frame>(mesh, mesh_table, 1);
  const MeshFrame frame{up_of(given).value_or(UpAxis::z), scale_of(given).value_or(1)};
  const Node vertices = mesh.at("vertices");
  const Node triangles = mesh.at("triangles");
  std::vector<WorldPoint> points(vertices.size());
  for (size_t i = 0; i < points.size(); ++i) {
    points[i] = to_world(vertices.item(i).triple(-no_limit, no_limit), frame);
  }
  if (points.empty() && triangles.size() > 0) vertices.fail("there are triangles but no vertices");
  for (size_t i = 0; i < triangles.size(); ++i) {
    const Node indices = triangles.item(i);
    if (!indices.is_list() || indices.size() != 3)
      indices.fail_expecting("a list of three vertex numbers");
    WorldTriangle triangle{{}, given.layers};
    for (size_t k = 0; k < 3; ++k) {
      triangle.corners.at(k) =
          points[indices.item(k).whole(0, static_cast<double>(points.size() - 1))];
    }
    concerning(indices.path(), Fault::scenario, [&] { add_triangle(parts, triangle); });
  }
}

}  // namespace

constinit const ParamGroup level_table{"level", frame::level_keys};
constinit const ParamGroup mesh_table{"level.meshes", frame::mesh_keys};
constinit const ParamGroup box_table{"level.boxes", std::span(shape::keys).first(4)};
constinit const ParamGroup ramp_table{"level.ramps", std::span(shape::keys).first(5)};
constinit const ParamGroup stairs_table{"level.stairs", shape::keys};
constinit const ParamGroup spawn_table{"level.spawns", spawn_point::keys};

void check_corners(const Node& object, WorldPoint min, WorldPoint max) {
  if (max.x < min.x || max.y < min.y || max.z < min.z) {
    object.fail(R"("max" must be at least "min" on every axis)");
  }
}

void read_shapes(const Node& object, LevelParts& parts) {
  read_each_shape(object, "boxes", box_table,
                  [&](const ShapeBox& box, const auto&) { add_box(parts, box); });
  read_each_shape(object, "ramps", ramp_table, [&](const ShapeBox& box, const auto& shape) {
    add_ramp(parts, box, shape.direction);
  });
  read_each_shape(object, "stairs", stairs_table, [&](const ShapeBox& box, const auto& shape) {
    const double needed = std::clamp(std::ceil((box.max.z - box.min.z) / 0.2 - 1e-6), 1.0, 1e4);
    add_stairs(parts, box, shape.direction,
               shape.steps > 0 ? shape.steps : static_cast<int32_t>(needed));
  });
  for (const Node& mesh : object.items_of("meshes")) read_mesh(mesh, parts);
}

LevelParts read_level_parts(const Node& level, const std::string& folder) {
  const auto frame = read_group<Frame>(level, level_table, 1);
  LevelParts parts;
  if (const auto file = level.given("file")) {
    const std::string path = (std::filesystem::path(folder) / file->text()).string();
    concerning(file->path(), Fault::scenario, [&] {
      add_level_file(parts, {path, up_of(frame), scale_of(frame), frame.layers});
    });
  } else {
    for (const std::string_view key : {"up", "scale", "layers"}) {
      if (const auto stray = level.given(key))
        stray->fail(R"(this goes with "file"; a mesh or a box takes its own)");
    }
  }
  read_shapes(level, parts);
  for (const Node& item : level.items_of("spawns")) {
    parts.spawns.push_back(item.is_list() ? SpawnPoint{item.point()}
                                          : read_group<SpawnPoint>(item, spawn_table, 1));
  }
  return parts;
}

}  // namespace fpssim
