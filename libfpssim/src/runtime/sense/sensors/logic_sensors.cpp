// `variables` and `events`. The compiler names their fields.
#include <limits>

#include "runtime/sense/sensor_type.hpp"
#include "runtime/sense/sensors/sensor_keys.hpp"
#include "runtime/sim/logic/variables.hpp"
#include "runtime/sim/space/team_queries.hpp"

namespace fpssim {
namespace {

constexpr std::array variables_keys{
    sensor_keys::kind_row,
    rows::custom("fields",
                 "A list such as [\"alarm\", \"team.banked\", \"actor.keys\"]; by default all.")};

// The fields on offer are the world's variables, then the team's, then the actor's.
void sense_variables(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  constexpr double most = std::numeric_limits<float>::max();
  const std::array scopes{
      variables_of(sim, FPS_SCOPE_WORLD, 0),
      variables_of(sim, FPS_SCOPE_TEAM, team_index(sim, sim.actor(slot).team).value_or(0)),
      variables_of(sim, FPS_SCOPE_ACTOR, slot)};
  for (size_t field : sensor.fields) {
    const auto* scope = scopes.data();
    for (; field >= scope->size(); ++scope) field -= scope->size();
    *out++ = static_cast<float>(std::clamp((*scope)[field], -most, most));
  }
}

constexpr std::array events_keys{
    sensor_keys::kind_row, rows::custom("fields",
                                        "A list such as [\"death\", \"caused.death\", "
                                        "\"ally.flag_take\", \"enemy.flag_take\"]. Required.")};

// The fields on offer are every kind of event, for each EventRole in turn.
void sense_events(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  const auto tally = std::ranges::find(sim.scratch.tallies, slot, &RewardTally::slot);
  for (const uint32_t field : sensor.fields) {
    const uint32_t kinds =
        tally != sim.scratch.tallies.end() ? tally->happened[field / event_kind_names.size()] : 0;
    *out++ = static_cast<float>(kinds >> field % event_kind_names.size() & 1U);
  }
}

}  // namespace

extern constinit const SensorType variables_sensor{
    .table = {"task.sensors.variables", variables_keys},
    .shape = one_row,
    .sense = sense_variables,
    .field_source = FieldSource::variables,
};

extern constinit const SensorType events_sensor{
    .table = {"task.sensors.events", events_keys},
    .shape = one_row,
    .sense = sense_events,
    .field_source = FieldSource::events,
};

}  // namespace fpssim
