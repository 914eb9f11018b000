// The ways to come by a model. Each ends with a trial start on every level.
#pragma once

#include "model/model.hpp"

namespace fpssim {

// A bundled name, or the path of a scenario file or a compiled one.
ModelPtr load_scenario(const std::string& source);
ModelPtr scenario_from_bytes(std::string_view bytes, const std::string& folder);
ModelPtr replace_in_scenario(const Model& model, std::string_view changes);
void save_scenario(const Model& model, const std::string& path);

}  // namespace fpssim
