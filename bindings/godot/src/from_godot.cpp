#include "from_godot.hpp"

#include <algorithm>
#include <cstring>

namespace fpssim::godot {
namespace {

float to_float(const Variant& number) { return static_cast<float>(number.as_number()); }

fps_input to_input(const Variant& given) {
  if (!given.is_object())
    throw std::runtime_error("expected an FpsInput, not " + given.type_name());
  fps_input input{.forward = to_float(given["forward"]),
                  .right = to_float(given["right"]),
                  .up = to_float(given["up"]),
                  .turn_left = to_float(given["turn_left"]),
                  .look_up = to_float(given["look_up"]),
                  .jump = given["jump"].as_bool(),
                  .run = given["run"].as_bool(),
                  .crouch = given["crouch"].as_bool(),
                  .fire = given["fire"].as_bool(),
                  .reload = given["reload"].as_bool(),
                  .weapon_slot = to_integer<uint16_t>(given["weapon_slot"], "weapon_slot"),
                  .fresh = given["fresh"].as_bool(),
                  .use = given["use"].as_bool(),
                  .lag = to_float(given["lag"])};
  if (const Variant aim = given["aim"]; !aim.is_null()) {
    if (aim.type_name() != "Vector2")
      throw std::runtime_error("aim must be a Vector2 or null, not " + aim.type_name());
    input.use_aim = 1;
    input.aim[0] = to_float(aim[0]);
    input.aim[1] = to_float(aim[1]);
  }
  if (const Variant displacement = given["displacement"]; !displacement.is_null()) {
    input.use_displacement = 1;
    std::copy_n(to_point(displacement).begin(), 3, input.displacement);
  }
  return input;
}

// Of a PackedVector3Array or a PackedInt32Array.
template <class Number>
std::vector<Number> numbers_in(const Variant& packed) {
  const std::string bytes = packed.call("to_byte_array").as_bytes();
  std::vector<Number> numbers(bytes.size() / sizeof(Number));
  if (!numbers.empty()) std::memcpy(numbers.data(), bytes.data(), numbers.size() * sizeof(Number));
  return numbers;
}

}  // namespace

std::array<double, 3> to_point(const Variant& vector) {
  std::array point{vector["x"].as_number(), vector["y"].as_number(), vector["z"].as_number()};
  check(fps_vector_from_host, FPS_AXES_Y_UP_RIGHT, point.data(), point.data());
  return point;
}

uint32_t to_actor(const fps_world* world, const Variant& actor) {
  if (actor.is_null()) return 0;
  if (actor.is_object()) return to_actor(world, actor["actor_name"]);
  if (!actor.is_text()) return to_integer<uint32_t>(actor, "an actor's id");
  uint32_t id = 0;
  check(fps_world_find_actor, world, actor.as_text().c_str(), &id);
  return id;
}

fps_placement to_placement(const Variant& place) {
  fps_placement placement{};
  if (const Variant position = place["position"]; !position.is_text()) {
    std::copy_n(to_point(position).begin(), 3, placement.position);
  } else if (position.as_text() == "random") {
    placement.position_kind = FPS_POSITION_RANDOM;
  } else if (position.as_text() == "spawn") {
    placement.position_kind = FPS_POSITION_SPAWN;
  } else {
    throw std::runtime_error(R"(a place is a Transform3D, a Vector3, "random" or "spawn", not ")" +
                             position.as_text() + '"');
  }
  std::copy_n(to_point(place["velocity"]).begin(), 3, placement.velocity);
  if (const Variant yaw = place["yaw"]; !yaw.is_null()) {
    placement.use_yaw = 1;
    placement.yaw = to_float(yaw);
  }
  if (const Variant pitch = place["pitch"]; !pitch.is_null()) {
    placement.use_pitch = 1;
    placement.pitch = to_float(pitch);
  }
  return placement;
}

Inputs to_inputs(const fps_world* world, const Variant& given) {
  if (given.is_null()) return {};
  if (given.type_name() != "Dictionary") return {.inputs = {to_input(given)}};
  Inputs result;
  const Variant actors = given.call("keys");
  for (int64_t i = 0, count = actors.size(); i < count; ++i) {
    result.actors.push_back(to_actor(world, actors[i]));
    result.inputs.push_back(to_input(given[actors[i]]));
  }
  return result;
}

Meshes::Meshes(const Variant& given) {
  for (int64_t i = 0, count = given.size(); i < count; ++i) {
    const Variant mesh = given[i];
    const auto& vertices = vertices_.emplace_back(numbers_in<float>(mesh["vertices"]));
    const auto& indices = indices_.emplace_back(numbers_in<uint32_t>(mesh["indices"]));
    meshes_.push_back({.vertices = vertices.data(),
                       .indices = indices.data(),
                       .vertex_count = vertices.size() / 3,
                       .triangle_count = indices.size() / 3,
                       .axes = FPS_AXES_Y_UP_RIGHT,
                       .layers = to_integer<uint32_t>(mesh["layers"], "fps_layers"),
                       .clip = mesh["clip"].as_bool()});
  }
}

}  // namespace fpssim::godot
