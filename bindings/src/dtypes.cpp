// pybind11's own dtype macro would make the flags uint8, which NumPy takes for indices, not masks.
#include <cstddef>
#include <type_traits>

#include "arrays.hpp"

namespace bindings {
namespace {

struct Field {
  const char* name;
  py::object format;
  size_t offset;
};

template <class Type>
py::object format_of() {
  if constexpr (std::is_array_v<Type>) {
    return py::make_tuple(format_of<std::remove_extent_t<Type>>(),
                          py::make_tuple(std::extent_v<Type>));
  } else {
    return py::dtype::of<std::conditional_t<std::is_same_v<Type, uint8_t>, bool, Type>>();
  }
}

py::dtype struct_dtype(size_t size, std::initializer_list<Field> fields) {
  py::list names;
  py::list formats;
  py::list offsets;
  for (const Field& field : fields) {
    names.append(field.name);
    formats.append(field.format);
    offsets.append(field.offset);
  }
  return {names, formats, offsets, py::ssize_t(size)};
}

}  // namespace

#define FIELD(name) \
  Field { #name, format_of < decltype(Struct::name)>(), offsetof(Struct, name) }

template <>
py::dtype describe<fps_input>() {
  using Struct = fps_input;
  return struct_dtype(sizeof(Struct),
                      {FIELD(forward), FIELD(right), FIELD(up), FIELD(turn_left), FIELD(look_up),
                       FIELD(aim), FIELD(use_aim), FIELD(jump), FIELD(run), FIELD(crouch),
                       FIELD(fire), FIELD(reload), FIELD(weapon_slot), FIELD(fresh)});
}

template <>
py::dtype describe<fps_event>() {
  using Struct = fps_event;
  return struct_dtype(sizeof(Struct), {FIELD(position), FIELD(normal), FIELD(amount), FIELD(tick),
                                       FIELD(kind), FIELD(actor), FIELD(other), FIELD(state),
                                       FIELD(previous), FIELD(world), FIELD(object)});
}

template <>
py::dtype describe<fps_level_info>() {
  using Struct = fps_level_info;
  return struct_dtype(sizeof(Struct),
                      {FIELD(min), FIELD(max), FIELD(triangle_count), FIELD(navmesh_polygons)});
}

template <>
py::dtype describe<fps_triangle>() {
  using Struct = fps_triangle;
  const Field corners{"corners", py::make_tuple(format_of<double>(), py::make_tuple(3, 3)), 0};
  return struct_dtype(sizeof(Struct), {corners, FIELD(layers), FIELD(clip)});
}

template <>
py::dtype describe<fps_spawn_point>() {
  using Struct = fps_spawn_point;
  return struct_dtype(sizeof(Struct), {FIELD(position), FIELD(yaw), FIELD(team)});
}

template <>
py::dtype describe<fps_world_info>() {
  using Struct = fps_world_info;
  return struct_dtype(sizeof(Struct),
                      {FIELD(seed), FIELD(time), FIELD(tick), FIELD(status), FIELD(end_reason),
                       FIELD(winner), FIELD(level), FIELD(recording)});
}

template <>
py::dtype describe<fps_actor>() {
  using Struct = fps_actor;
  return struct_dtype(sizeof(Struct), {FIELD(position),
                                       FIELD(eye),
                                       FIELD(velocity),
                                       FIELD(ground_normal),
                                       FIELD(yaw),
                                       FIELD(pitch),
                                       FIELD(health),
                                       FIELD(max_health),
                                       FIELD(radius),
                                       FIELD(height),
                                       FIELD(animation_weights),
                                       FIELD(animation_frames),
                                       FIELD(id),
                                       FIELD(team),
                                       FIELD(player),
                                       FIELD(score),
                                       FIELD(brain_state),
                                       FIELD(target),
                                       FIELD(weapon_slot),
                                       FIELD(ammo),
                                       FIELD(alive),
                                       FIELD(grounded),
                                       FIELD(sliding),
                                       FIELD(crouched),
                                       FIELD(target_visible),
                                       FIELD(reloading),
                                       FIELD(animated),
                                       FIELD(solid)});
}

template <>
py::dtype describe<fps_projectile>() {
  using Struct = fps_projectile;
  return struct_dtype(sizeof(Struct), {FIELD(position), FIELD(velocity), FIELD(damage),
                                       FIELD(time_left), FIELD(actor)});
}

template <>
py::dtype describe<fps_effect>() {
  using Struct = fps_effect;
  return struct_dtype(sizeof(Struct), {FIELD(position), FIELD(normal), FIELD(time_left),
                                       FIELD(kind), FIELD(actor)});
}

template <>
py::dtype describe<fps_hit>() {
  using Struct = fps_hit;
  return struct_dtype(sizeof(Struct), {FIELD(point), FIELD(normal), FIELD(distance), FIELD(hit),
                                       FIELD(actor), FIELD(object), FIELD(layers)});
}

template <>
py::dtype describe<fps_hud>() {
  using Struct = fps_hud;
  return struct_dtype(sizeof(Struct),
                      {FIELD(time), FIELD(time_left), FIELD(health), FIELD(max_health), FIELD(ammo),
                       FIELD(magazine), FIELD(score), FIELD(enemies_left), FIELD(crosshair_actor),
                       FIELD(crosshair_object), FIELD(crosshair_distance), FIELD(weapon_slot)});
}

template <>
py::dtype describe<fps_pose>() {
  using Struct = fps_pose;
  return struct_dtype(sizeof(Struct),
                      {FIELD(position), FIELD(yaw), FIELD(pitch), FIELD(health), FIELD(id),
                       FIELD(team), FIELD(brain_state), FIELD(level), FIELD(alive), FIELD(grounded),
                       FIELD(crouched), FIELD(target_visible)});
}

template <>
py::dtype describe<fps_object>() {
  using Struct = fps_object;
  return struct_dtype(sizeof(Struct),
                      {FIELD(position), FIELD(velocity), FIELD(size), FIELD(yaw), FIELD(health),
                       FIELD(id), FIELD(kind), FIELD(shape), FIELD(active), FIELD(asleep),
                       FIELD(zone_kind), FIELD(pickup_kind)});
}

template <>
py::dtype describe<fps_overlap>() {
  using Struct = fps_overlap;
  return struct_dtype(sizeof(Struct), {FIELD(actor), FIELD(object)});
}

template <>
py::dtype describe<fps_drawing>() {
  using Struct = fps_drawing;
  return struct_dtype(sizeof(Struct), {FIELD(start), FIELD(end), FIELD(radius), FIELD(color),
                                       FIELD(shape), FIELD(kind), FIELD(actor)});
}

template <>
py::dtype describe<fps_ending>() {
  using Struct = fps_ending;
  return struct_dtype(sizeof(Struct),
                      {FIELD(seed), FIELD(outcome), FIELD(score), FIELD(level), FIELD(ended)});
}

}  // namespace bindings
