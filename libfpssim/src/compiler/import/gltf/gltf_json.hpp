#pragma once

#include <string_view>

#include "compiler/support/json.hpp"

namespace fpssim {

// The part of a glTF 2 document that gives shape, with the type of every value checked. tinygltf
// takes a value of the wrong type for a missing one, recurses into "extras" however deep they go,
// and refuses a file for a fault in a material, so it is shown only this.
Json parse_gltf_json(std::string_view text);

}  // namespace fpssim
