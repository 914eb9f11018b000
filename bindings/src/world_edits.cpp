#include <string_view>

#include "arguments.hpp"
#include "module.hpp"

namespace bindings {
namespace {

fps_position_kind to_position_kind(py::handle position) {
  if (!PyUnicode_Check(position.ptr())) return FPS_POSITION_GIVEN;
  const std::string_view word = to_text(position, "position");
  if (word == "random") return FPS_POSITION_RANDOM;
  if (word == "spawn") return FPS_POSITION_SPAWN;
  throw_argument_error("position", "3 finite numbers, 'random' or 'spawn'", position);
}

fps_placement to_placement(py::handle position, py::handle yaw, py::handle pitch,
                           py::handle velocity) {
  fps_placement placement{
      .yaw = yaw.is_none() ? 0 : to_float(yaw, "yaw"),
      .pitch = pitch.is_none() ? 0 : to_float(pitch, "pitch"),
      .position_kind = uint16_t(to_position_kind(position)),
      .use_yaw = !yaw.is_none(),
      .use_pitch = !pitch.is_none(),
  };
  if (placement.position_kind == FPS_POSITION_GIVEN) {
    read_vector(position, "position", placement.position);
  }
  if (!velocity.is_none()) read_vector(velocity, "velocity", placement.velocity);
  return placement;
}

int32_t to_team(py::handle team) {
  if (team.is_none()) return FPS_OWN_TEAM;
  if (PyUnicode_Check(team.ptr()) && team.equal(py::str("archetype"))) return FPS_ARCHETYPE_TEAM;
  return to_count<int32_t>(team, "team");
}

uint32_t spawn(World& self, py::handle archetype, py::handle name, py::handle team,
               py::handle position, py::handle yaw, py::handle pitch, py::handle velocity) {
  const fps_placement placement = to_placement(position, yaw, pitch, velocity);
  uint32_t id = 0;
  call(fps_world_spawn, self.borrow(), to_text(archetype, "archetype"),
       name.is_none() ? nullptr : to_text(name, "name"), to_team(team), &placement,
       sizeof placement, &id);
  return id;
}

void teleport(World& self, py::handle actor, py::handle position, py::handle yaw, py::handle pitch,
              py::handle velocity) {
  const auto world = self.borrow();
  const fps_placement placement = to_placement(position, yaw, pitch, velocity);
  call(fps_world_teleport, world, to_actor(world, actor), &placement, sizeof placement);
}

void damage(World& self, py::handle actor, py::handle amount, py::handle other) {
  const auto world = self.borrow();
  call(fps_world_damage, world, to_actor(world, actor), to_float(amount, "amount"),
       to_optional_actor(world, other, "other"));
}

void remove_actor(World& self, py::handle actor) {
  const auto world = self.borrow();
  call(fps_world_remove, world, to_actor(world, actor));
}

void set(World& self, py::handle actor, py::handle parameter, py::handle json) {
  const auto world = self.borrow();
  call(fps_world_set, world, to_actor(world, actor), to_text(parameter, "parameter"),
       to_text(json, "value"));
}

void set_brain_state(World& self, py::handle actor, py::handle state) {
  const auto world = self.borrow();
  call(fps_world_set_brain_state, world, to_actor(world, actor), to_text(state, "state"));
}

}  // namespace

void bind_world_edits(py::class_<World>& world_class) {
  world_class.def("spawn", spawn)
      .def("teleport", teleport)
      .def("damage", damage)
      .def("remove", remove_actor)
      .def("set", set)
      .def("set_brain_state", set_brain_state);
}

}  // namespace bindings
