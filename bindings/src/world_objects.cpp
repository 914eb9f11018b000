// Things in the level, overlaps and debug drawing.
#include "arguments.hpp"
#include "module.hpp"
#include "names.hpp"

namespace bindings {
namespace {

using Points = py::array_t<double, py::array::c_style>;

py::array objects(World& self) {
  return call_for_array<fps_object>(fps_world_objects, self.borrow());
}

// With the names of those who carry or hold them.
py::tuple named_objects(World& self) {
  const auto world = self.borrow();
  const auto all = call_for_list<fps_object>(fps_world_objects, world);
  ActorNames names;
  for (const fps_object& each : all) {
    names.learn(world, each.carrier);
    if (each.team < 0 && each.team != FPS_NO_TEAM) names.learn(world, uint32_t(-each.team));
  }
  return py::make_tuple(to_array<fps_object>(all), names.to_dict());
}

py::tuple overlap(World& self, uint32_t kind, py::handle position, py::handle size, py::handle yaw,
                  py::handle radius, py::handle height, const Points& points, py::handle mask) {
  const auto world = self.borrow();
  fps_shape shape{.yaw = to_float(yaw, "yaw"),
                  .radius = to_float(radius, "radius"),
                  .height = to_float(height, "height"),
                  .kind = kind};
  read_vector(position, "the shape's position", shape.position);
  read_vector(size, "the box's size", shape.size);
  const uint32_t layers = to_count(mask, "mask");
  const auto list = [&](const fps_world* asked, auto... rest) {
    return fps_world_overlap(asked, &shape, sizeof shape, points.data(), points.size() / 3, layers,
                             rest...);
  };
  return with_names<fps_overlap>(world, call_for_list<fps_overlap>(list, world),
                                 &fps_overlap::actor);
}

py::tuple debug_draw(World& self, uint32_t kinds) {
  const auto world = self.borrow();
  const auto list = [&](const fps_world* asked, auto... rest) {
    return fps_world_debug_draw(asked, kinds, rest...);
  };
  return with_names<fps_drawing>(world, call_for_list<fps_drawing>(list, world),
                                 &fps_drawing::actor);
}

}  // namespace

void bind_world_objects(py::class_<World>& world_class) {
  world_class.def("objects", objects)
      .def("named_objects", named_objects)
      .def("overlap", overlap)
      .def("debug_draw", debug_draw);
}

}  // namespace bindings
