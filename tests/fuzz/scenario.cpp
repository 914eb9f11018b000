// A scenario's text. What compiles must play, and must come back from its saved form.
#include "support.hpp"

namespace fpssim::testing {

void fuzz(std::string_view data) {
  const auto scenario = compile(data);
  if (!scenario) return;
  exercise(scenario.get());
  const auto bytes = create(fps_bytes_destroy, fps_scenario_to_bytes, scenario.get());
  const auto copy =
      create(fps_scenario_destroy, fps_scenario_from_bytes, fps_bytes_data(bytes.get()),
             fps_bytes_size(bytes.get()), nullptr, nullptr, 0);
  fps_scenario_info before{};
  fps_scenario_info after{};
  call(fps_scenario_get_info, scenario.get(), &before, sizeof before);
  call(fps_scenario_get_info, copy.get(), &after, sizeof after);
  if (before.hash != after.hash) fail("saving changed the scenario's hash");
}

}  // namespace fpssim::testing
