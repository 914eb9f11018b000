#include "arguments.hpp"
#include "module.hpp"
#include "names.hpp"
#include "points.hpp"

namespace bindings {
namespace {

// `function` takes the arguments of fps_world_raycast.
template <class Function>
py::object first_hit(World& self, Function function, py::handle origin, const char* origin_name,
                     py::handle direction, py::handle max_distance, py::handle mask,
                     py::handle ignore) {
  const auto world = self.borrow();
  double from[3];
  double along[3];
  read_vector(origin, origin_name, from);
  read_vector(direction, "direction", along);
  const auto hit =
      call_for<fps_hit>(function, world, from, along, to_double(max_distance, "max_distance"),
                        to_count(mask, "mask"), to_optional_actor(world, ignore, "ignore"));
  if (!hit.hit) return py::none();
  return with_names<fps_hit>(world, {&hit, 1}, &fps_hit::actor);
}

py::object raycast(World& self, py::handle origin, py::handle direction, py::handle max_distance,
                   py::handle mask, py::handle ignore) {
  return first_hit(self, fps_world_raycast, origin, "origin", direction, max_distance, mask,
                   ignore);
}

py::object sweep(World& self, py::handle position, py::handle radius, py::handle height,
                 py::handle direction, py::handle max_distance, py::handle mask,
                 py::handle ignore) {
  const auto with_capsule = [&](const fps_world* world, const double* from, auto... rest) {
    return fps_world_sweep(world, from, to_float(radius, "radius"), to_float(height, "height"),
                           rest...);
  };
  return first_hit(self, with_capsule, position, "position", direction, max_distance, mask, ignore);
}

py::tuple find_route(World& self, py::handle start, py::handle goal, py::handle actor) {
  const auto world = self.borrow();
  double from[3];
  double to[3];
  read_vector(start, "start", from);
  read_vector(goal, "goal", to);
  const uint32_t walker = to_optional_actor(world, actor, "actor");
  int32_t complete = 0;
  std::vector<uint32_t> kinds;
  const py::array route = call_for_points([&](double* points, size_t capacity, size_t* count) {
    kinds.resize(capacity);
    call(fps_world_find_route_legs, world, from, to, walker, points, kinds.data(), capacity, count,
         &complete);
  });
  py::list legs;
  for (py::ssize_t i = 0; i + 1 < route.shape(0); ++i) legs.append(kinds[i]);
  return py::make_tuple(route, complete != 0, legs);
}

// None unless `function`, which ends with the arguments of fps_world_nearest_point, finds one.
template <class Function, class... Arguments>
py::object found_point(Function function, const Arguments&... arguments) {
  double point[3];
  int32_t found = 0;
  call(function, arguments..., point, &found);
  if (found == 0) return py::none();
  return py::array_t<double>(3, point);
}

py::object nearest_point(World& self, py::handle point, py::handle actor) {
  const auto world = self.borrow();
  double wanted[3];
  read_vector(point, "point", wanted);
  return found_point(fps_world_nearest_point, world, wanted,
                     to_optional_actor(world, actor, "actor"));
}

py::object random_point(World& self, uint64_t seed, py::handle around, py::handle actor) {
  const auto world = self.borrow();
  double place[3];
  if (!around.is_none()) read_vector(around, "around", place);
  return found_point(fps_world_random_point, world, seed, around.is_none() ? nullptr : place,
                     to_optional_actor(world, actor, "actor"));
}

}  // namespace

void bind_world_queries(py::class_<World>& world_class) {
  world_class.def("raycast", raycast).def("sweep", sweep).def("find_route", find_route);
  world_class.def("nearest_point", nearest_point).def("random_point", random_point);
}

}  // namespace bindings
