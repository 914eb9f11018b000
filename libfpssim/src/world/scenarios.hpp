// The ways to come by a model. Each ends with a trial start on every level.
#pragma once

#include "io/progress.hpp"
#include "model/model.hpp"

namespace fpssim {

// A bundled name, or the path of a scenario file or a compiled one.
ModelPtr load_scenario(const std::string& source, const Progress& progress);
ModelPtr scenario_from_bytes(std::string_view bytes, const std::string& folder,
                             const Progress& progress);
ModelPtr replace_in_scenario(const Model& model, std::string_view changes,
                             const Progress& progress);
void save_scenario(const Model& model, const std::string& path);

}  // namespace fpssim
