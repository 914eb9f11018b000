#include "arguments.hpp"
#include "module.hpp"
#include "names.hpp"
#include "points.hpp"
#include "variables.hpp"

namespace bindings {
namespace {

py::object world_info(World& self, std::string_view name) {
  return field_of(call_for<fps_world_info>(fps_world_get_info, self.borrow()), name);
}

py::tuple whole_actor(const fps_world* world, const fps_actor& actor) {
  const py::array route = call_for_points([&](double* points, size_t capacity, size_t* count) {
    call(fps_world_actor_route, world, actor.id, points, capacity, count);
  });
  return py::make_tuple(
      with_names<fps_actor>(world, {&actor, 1}, &fps_actor::id, &fps_actor::target), route,
      read_variables(world, FPS_SCOPE_ACTOR, int32_t(actor.id)));
}

py::tuple actor(World& self, py::handle which) {
  const auto world = self.borrow();
  return whole_actor(world, call_for<fps_actor>(fps_world_actor, world, to_actor(world, which)));
}

py::list actors(World& self, bool dead_too) {
  const auto world = self.borrow();
  py::list found;
  for (const fps_actor& each : call_for_list<fps_actor>(fps_world_actors, world)) {
    if (each.alive || dead_too) found.append(whole_actor(world, each));
  }
  return found;
}

// A team of one goes by its actor's name.
py::object team_key(const fps_world* world, int32_t team) {
  if (team == FPS_NO_TEAM) return py::none();
  if (team >= 0) return py::int_(team);
  const char* name = fps_world_actor_name(world, uint32_t(-team));
  return name ? decode(name) : py::str("#" + std::to_string(-team));
}

py::object winner(World& self) {
  const auto world = self.borrow();
  return team_key(world, call_for<fps_world_info>(fps_world_get_info, world).winner);
}

template <auto Field>
py::dict scores(World& self) {
  const auto world = self.borrow();
  py::dict by_team;
  for (const fps_score& each : call_for_list<fps_score>(fps_world_scores, world)) {
    by_team[team_key(world, each.team)] = each.*Field;
  }
  return by_team;
}

template <class Struct, auto Function>
py::tuple list_with_shooters(World& self) {
  const auto world = self.borrow();
  return with_names<Struct>(world, call_for_list<Struct>(Function, world), &Struct::actor);
}

py::tuple hud(World& self, py::handle which) {
  const auto world = self.borrow();
  const auto shown = call_for<fps_hud>(fps_world_hud, world, to_actor(world, which));
  return with_names<fps_hud>(world, {&shown, 1}, &fps_hud::crosshair_actor);
}

}  // namespace

void bind_world_reading(py::class_<World>& world_class) {
  world_class.def("info", world_info)
      .def("winner", winner)
      .def("scores", scores<&fps_score::score>)
      .def("rounds_won", scores<&fps_score::rounds>)
      .def("actor", actor)
      .def("actors", actors)
      .def("projectiles", list_with_shooters<fps_projectile, fps_world_projectiles>)
      .def("power_ups", list_with_shooters<fps_power_up, fps_world_power_ups>)
      .def("effects", list_with_shooters<fps_effect, fps_world_effects>)
      .def("hud", hud);
}

}  // namespace bindings
