
#include "host/edit/lookup.hpp"

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "host/edit/workspace.hpp"

namespace fpssim {

uint32_t require_actor(const SimView& sim, std::string_view name) {
  const auto& listed = scenario_of(sim).slots_by_name;
  if (const auto found = listed.find(name); found != listed.end()) return found->second;
  if (const uint32_t slot = sim.slot_named(name); slot != no_slot) return slot;
  std::vector<std::string_view> known;
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).id != 0) known.push_back(sim.name(slot));
  }
  throw Error("unknown actor " + in_quotes(name) +
              (known.empty() ? "" : "; " + suggestion(name, known)));
}

uint32_t require_actor(const SimView& sim, uint32_t id) {
  if (const uint32_t slot = sim.slot_of(id); slot != no_slot) return slot;
  const bool is_gone = id != 0 && id <= sim.game().last_id;
  throw Error(is_gone ? "the actor with id " + std::to_string(id) + " is gone"
                      : "unknown actor id " + std::to_string(id));
}

uint32_t require_living(const SimView& sim, uint32_t id) {
  const uint32_t slot = require_actor(sim, id);
  if (!sim.actor(slot).alive())
    throw Error("the actor " + in_quotes(sim.name(slot)) + " is not alive");
  return slot;
}

uint32_t require_archetype(const Scenario& scenario, std::string_view name) {
  const auto found = scenario.archetypes.find(lower_case(name));
  if (found != scenario.archetypes.end()) return found->second;
  std::vector<std::string_view> known;
  for (const auto& entry : scenario.archetypes) known.emplace_back(entry.first);
  throw Error("unknown archetype " + in_quotes(name) + "; " + suggestion(lower_case(name), known));
}

void check_level(const Model& model, int64_t level) {
  if (level >= FPS_ANY_LEVEL && level < level_count(model)) return;
  throw Error("there is no level " + std::to_string(level) + "; the scenario has " +
              std::to_string(level_count(model)) + ", counted from 0");
}

}  // namespace fpssim
