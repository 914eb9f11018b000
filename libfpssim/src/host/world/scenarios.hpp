// The ways to come by a model. Compiling one ends with a trial start on every level.
#pragma once

#include "compiler/scenario/scenario.hpp"
#include "compiler/support/progress.hpp"

namespace fpssim {

struct LoadRequest {
  Progress progress;
  std::vector<fps_mesh> meshes;  // the host's own, for the level
};

// A bundled name, or the path of a scenario file or a compiled one.
ScenarioPtr load_scenario(const std::string& source, const LoadRequest& request);
ScenarioPtr scenario_from_bytes(std::string_view bytes, const std::string& folder,
                                const LoadRequest& request);
ScenarioPtr replace_in_scenario(const Scenario& scenario, std::string_view changes,
                                const LoadRequest& request);
void save_scenario(const Scenario& scenario, const std::string& path);

}  // namespace fpssim
