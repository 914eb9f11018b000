// The ways to come by a model. Compiling one ends with a trial start on every level.
#pragma once

#include "io/progress.hpp"
#include "model/model.hpp"

namespace fpssim {

struct LoadRequest {
  Progress progress;
  std::vector<fps_mesh> meshes;  // the host's own, for the level
};

// A bundled name, or the path of a scenario file or a compiled one.
ModelPtr load_scenario(const std::string& source, const LoadRequest& request);
ModelPtr scenario_from_bytes(std::string_view bytes, const std::string& folder,
                             const LoadRequest& request);
ModelPtr replace_in_scenario(const Model& model, std::string_view changes,
                             const LoadRequest& request);
void save_scenario(const Model& model, const std::string& path);

}  // namespace fpssim
