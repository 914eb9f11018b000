// The scenario's own JSON, which the model keeps so that it can be read back and changed.
#pragma once

#include "compiler/scenario/defaults.hpp"
#include "compiler/scenario/scenario.hpp"

namespace fpssim {

Source parse_source(std::string_view text, std::string folder);
inline Defaults defaults_of(const Scenario& scenario) {
  return {scenario.source.defaults.get(), scenario.tick_rate};
}
std::string stored_text(const Source& source);
// With the paths of level files made absolute, so that it compiles in any folder.
std::string portable_text(const Source& source);
// `changes` is a JSON object whose keys are paths such as actors.hero.health.max or actors[0].yaw.
Source with_changes(const Source& source, std::string_view changes);

}  // namespace fpssim
