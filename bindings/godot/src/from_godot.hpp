// The library's structs from GDScript's values, which are in Godot's axes.
#pragma once

#include <array>
#include <vector>

#include "library.hpp"
#include "variant.hpp"

namespace fpssim::godot {

// Throws if it does not fit, and names it as `what`.
template <class Integer>
Integer to_integer(const Variant& value, const char* what) {
  const int64_t number = value.as_integer();
  if (!std::in_range<Integer>(number))
    throw std::runtime_error(std::string(what) + " is out of range: " + std::to_string(number));
  return static_cast<Integer>(number);
}

std::array<double, 3> to_point(const Variant& vector);

// From a name, an id or an FpsActor. Null gives 0, which is nobody.
uint32_t to_actor(const fps_world* world, const Variant& actor);

// From {position, velocity, yaw, pitch}. The position may be "random" or "spawn", the angles null.
fps_placement to_placement(const Variant& place);

struct Inputs {
  std::vector<fps_input> inputs;
  std::vector<uint32_t> actors;  // empty if the one input is the first player's

  const uint32_t* actors_or_null() const { return actors.empty() ? nullptr : actors.data(); }
};

// From null, an FpsInput for the first player, or a Dictionary of them by actor.
Inputs to_inputs(const fps_world* world, const Variant& given);

// From an Array of {vertices, indices, layers, clip}. It owns what its meshes point to.
class Meshes {
 public:
  explicit Meshes(const Variant& given);
  Meshes(const Meshes&) = delete;
  Meshes& operator=(const Meshes&) = delete;

  fps_load_options options() const {
    return {
        .meshes = meshes_.data(), .mesh_stride = sizeof(fps_mesh), .mesh_count = meshes_.size()};
  }

 private:
  std::vector<std::vector<float>> vertices_;
  std::vector<std::vector<uint32_t>> indices_;
  std::vector<fps_mesh> meshes_;
};

}  // namespace fpssim::godot
