
#include "compiler/scenario/level/read_shapes.hpp"

#include <algorithm>

#include "compiler/geometry/shapes.hpp"
#include "compiler/scenario/level/read_looks.hpp"
#include "compiler/support/error.hpp"
#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;

constexpr double no_limit = 1e300;

constexpr std::string_view clip_help =
    "Whether it blocks only bodies, and lets shots and sight by.";

constexpr Param color_row = custom("color", R"(For cameras, such as "#c04020".)", "text");

namespace mesh {
struct Group {
  UpAxis up;
  double scale;
  uint32_t layers;
  bool clip;
};
constexpr std::array keys{
    custom("vertices", "A list of points.", "list[point]"),
    custom("triangles", "A list of three vertex numbers each, counted from 0.",
           "list[list[whole, 3]]"),
    choice(FPSSIM_KEY(up), 1, up_axes, "Which axis is up."),
    precise(FPSSIM_KEY(scale), 1, 1e-6, 1e6, "", "Metres in one unit."),
    layers(FPSSIM_KEY(layers), 1, "The layers that it is on."),
    flag(FPSSIM_KEY(clip), false, clip_help),
    color_row,
};
}  // namespace mesh

namespace shape {
struct Group {
  WorldPoint min;
  WorldPoint max;
  float yaw;
  uint32_t layers;
  bool clip;
  Rise direction;
  int32_t steps;
};
constexpr std::array<Text, 4> directions{"+x", "-x", "+y", "-y"};
// Boxes take the first six, and ramps the first seven.
constexpr std::array keys{
    required(point(FPSSIM_KEY(min), "The lowest corner of the box that it fills.")),
    required(point(FPSSIM_KEY(max), "The highest corner.")),
    real(FPSSIM_KEY(yaw), 0, -1e6, 1e6, "degrees", "Turns it about its centre."),
    layers(FPSSIM_KEY(layers), 1, "The layers that it is on."),
    flag(FPSSIM_KEY(clip), false, clip_help),
    color_row,
    choice(FPSSIM_KEY(direction), 0, directions, "The way in which it rises."),
    whole(FPSSIM_KEY(steps), null, 1, 10'000, "By default, enough to keep each within 0.2 m."),
};
}  // namespace shape

template <class Add>
void read_each_shape(const Node& object, const Defaults& defaults, std::string_view key,
                     const ParamGroup& table, LevelParts& parts, Add add) {
  for (const Node& item : object.items_of(key)) {
    const auto shape = defaults.read<shape::Group>(table, item);
    check_corners(item, shape.min, shape.max);
    const size_t first = parts.triangles.size();
    with_error_context(item.path(), Fault::scenario, [&] {
      add(ShapeBox{shape.min, shape.max, shape.yaw, shape.layers}, shape);
    });
    if (shape.clip) mark_as_clip(parts, first);
    read_color(item, parts, first);
  }
}

void read_mesh(const Node& mesh, const Defaults& defaults, LevelParts& parts) {
  const auto given = defaults.read<mesh::Group>(mesh_table, mesh);
  const MeshFrame frame{given.up, given.scale};
  const Color color = read_color(mesh);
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
    WorldTriangle triangle{{}, given.layers, given.clip, color};
    for (size_t k = 0; k < 3; ++k) {
      triangle.corners.at(k) =
          points[indices.item(k).whole(0, static_cast<double>(points.size() - 1))];
    }
    with_error_context(indices.path(), Fault::scenario, [&] { add_triangle(parts, triangle); });
  }
}

int32_t steps_of(const ShapeBox& box, int32_t given) {
  const double needed = std::clamp(std::ceil((box.max.z - box.min.z) / 0.2 - 1e-6), 1.0, 1e4);
  return given > 0 ? given : static_cast<int32_t>(needed);
}

// A little text can ask for very many triangles, so they are counted before any is made.
void check_room_for_shapes(const Node& object, const Defaults& defaults, LevelParts& parts) {
  size_t count = 0;
  const auto add = [&](const ShapeBox& box, int32_t steps) {
    check_room(parts, count += least_triangles(box, steps));
  };
  read_each_shape(object, defaults, "boxes", box_table, parts,
                  [&](const ShapeBox& box, const auto&) { add(box, 1); });
  read_each_shape(object, defaults, "ramps", ramp_table, parts,
                  [&](const ShapeBox& box, const auto&) { add(box, 0); });
  read_each_shape(
      object, defaults, "stairs", stairs_table, parts,
      [&](const ShapeBox& box, const auto& shape) { add(box, steps_of(box, shape.steps)); });
}

}  // namespace

constinit const ParamGroup mesh_table{"level.meshes", mesh::keys};
constinit const ParamGroup box_table{"level.boxes", std::span(shape::keys).first(6)};
constinit const ParamGroup ramp_table{"level.ramps", std::span(shape::keys).first(7)};
constinit const ParamGroup stairs_table{"level.stairs", shape::keys};

void check_corners(const Node& object, WorldPoint min, WorldPoint max) {
  if (max.x < min.x || max.y < min.y || max.z < min.z) {
    object.fail(R"("max" must be at least "min" on every axis)");
  }
}

void read_shapes(const Node& object, const Defaults& defaults, LevelParts& parts) {
  check_room_for_shapes(object, defaults, parts);
  read_each_shape(object, defaults, "boxes", box_table, parts,
                  [&](const ShapeBox& box, const auto&) { add_box(parts, box); });
  read_each_shape(
      object, defaults, "ramps", ramp_table, parts,
      [&](const ShapeBox& box, const auto& shape) { add_ramp(parts, box, shape.direction); });
  read_each_shape(object, defaults, "stairs", stairs_table, parts,
                  [&](const ShapeBox& box, const auto& shape) {
                    add_stairs(parts, box, shape.direction, steps_of(box, shape.steps));
                  });
  for (const Node& mesh : object.items_of("meshes")) read_mesh(mesh, defaults, parts);
}

}  // namespace fpssim
