

#include "host/edit/refusals.hpp"

#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "host/edit/workspace.hpp"
#include "runtime/sim/tick.hpp"

namespace fpssim {
namespace {

[[noreturn]] void refuse_as_full(std::string_view key, int32_t capacity) {
  throw Error("capacity." + std::string(key) + " (" + std::to_string(capacity) + ") is full",
              Fault::capacity);
}

std::string describe(const SimView& sim, const StartFailure& failure) {
  const Scenario& scenario = scenario_of(sim);
  const std::string index = "[" + std::to_string(failure.index) + "]";
  const std::string cause = std::string(": ") + fpssim::describe(failure.refusal);
  switch (failure.subject) {
    case StartFailure::Subject::prop:
      return "props" + index + ": " + in_quotes(scenario.object_names[failure.index]) +
             " cannot be placed" + cause;
    case StartFailure::Subject::pickup: return "pickups" + index + ": it cannot be placed" + cause;
    case StartFailure::Subject::spawner:
      return "spawners" + index + ".actor: it cannot be placed" + cause;
    case StartFailure::Subject::actor: break;
  }
  const ListedActor& listed = scenario.actors[failure.index];
  const uint32_t level = sim.game().level;
  const std::string where = level_count(scenario) > 1 ? " in level " + std::to_string(level) : "";
  std::string message = "actors[" + std::to_string(listed.entry) + "]: " + in_quotes(listed.name) +
                        " cannot be placed" + where + cause;
  for (const std::string& note : scenario.baked_level(level).notes)
    message.append("; ").append(note);
  return message;
}

}  // namespace

const char* describe(Refusal refusal) {
  switch (refusal) {
    case Refusal::buried: return "that position is buried in a solid part of the level";
    case Refusal::no_navmesh: return "a random position needs a navmesh with room for its body";
    case Refusal::no_spawn_point: return "the level has no spawn points";
    default: return "there is no room for its body there";
  }
}

void check_refusal(const Model& model, Refusal refusal, const std::string& subject) {
  switch (refusal) {
    case Refusal::none: return;
    case Refusal::actors_full: refuse_as_full("actors", model.capacity.actors);
    case Refusal::players_full: refuse_as_full("players", model.given_capacity.players);
    case Refusal::teams_full: refuse_as_full("teams", model.capacity.teams);
    case Refusal::weapons_full: refuse_as_full("weapons", model.capacity.weapons);
    case Refusal::overrides_full: refuse_as_full("overrides", model.capacity.overrides);
    default: throw Error(subject + " cannot be placed: " + describe(refusal));
  }
}

void start_or_throw(const Sim& sim, uint64_t seed, int32_t level,
                    const Randomization& randomization) {
  if (const auto failure = reset(sim, seed, level, randomization))
    throw Error(describe(sim, *failure), Fault::scenario);
}

}  // namespace fpssim
