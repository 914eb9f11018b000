// A level file, named for what its first bytes look like.
#include "support.hpp"

namespace fpssim::testing {
namespace {

std::string ending_for(std::string_view data) {
  if (data.starts_with("IBSP")) return ".bsp";
  if (data.starts_with("PK")) return ".pk3";
  if (data.starts_with("glTF")) return ".glb";
  if (data.starts_with("{\"")) return ".gltf";
  return data.starts_with("{") || data.starts_with("//") ? ".map" : ".obj";
}

}  // namespace

void fuzz(std::string_view data) {
  const std::string path = scratch_file("level" + ending_for(data), data);
  const auto scenario =
      compile(R"({"level": {"navmesh": {"max_cells": 40}, "file": ")" + path + R"("},
      "actors": [{"archetype": "quake_player", "brain": "bot", "position": "random"}]})");
  if (scenario) exercise(scenario.get());
}

}  // namespace fpssim::testing
