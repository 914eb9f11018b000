// Variables, the host's own bytes, and the edits that are statements.
#include <functional>

#include "compiler/scenario/logic/names.hpp"
#include "compiler/scenario/logic/tokens.hpp"
#include "host/api/handles.hpp"
#include "host/edit/host_statements.hpp"
#include "host/edit/lookup.hpp"
#include "runtime/sim/logic/variables.hpp"
#include "runtime/sim/space/team_queries.hpp"

using namespace fpssim;

namespace {

// Each of these writes an argument of a statement.
std::string finite_number(double value) {
  if (!std::isfinite(value)) throw Error("a number must be finite");
  return number_text(value);
}

std::string point_literal(const double* given, const char* name) {
  const WorldPoint point = required_point(given, name);
  return "[" + finite_number(point.x) + ", " + finite_number(point.y) + ", " +
         finite_number(point.z) + "]";
}

std::string name_literal(const char* text, const char* name) {
  return text_literal(required_text(text, name));
}

std::string actor_literal(const fps_world* world, uint32_t id) {
  require_actor(world_of(world).sim(), id);
  return "actor(" + std::to_string(id) + ")";
}

using CallArguments = std::vector<std::string>;

fps_status run_call(fps_world* world, const char* edit, fps_error* error,
                    const std::function<CallArguments()>& arguments) {
  return guarded(error, [&] {
    std::string list;
    for (const std::string& argument : arguments()) list += (list.empty() ? "" : ", ") + argument;
    world_of(world).edit(
        {.kind = EditKind::statement, .value = std::string(edit) + "(" + list + ")"});
  });
}

fps_scope checked_scope(uint32_t scope) {
  if (scope > FPS_SCOPE_ACTOR) throw Error("unknown scope " + std::to_string(scope));
  return static_cast<fps_scope>(scope);
}

uint32_t owner_index(const SimView& sim, fps_scope scope, int32_t owner) {
  if (scope != FPS_SCOPE_TEAM)
    return scope == FPS_SCOPE_ACTOR ? require_actor(sim, static_cast<uint32_t>(owner)) : 0;
  const std::optional<uint32_t> index = team_index(sim, owner);
  if (!index) throw Error("there is no team " + std::to_string(owner));
  return *index;
}

// Calls read(world, sim) for each world in turn, and says in which one it failed.
template <class Read>
void read_each(const fps_batch* batch, Read read) {
  batch_of(batch).for_each([&](uint32_t world, const Sim& sim) {
    try {
      read(world, sim);
    } catch (const Error& error) {
      throw Error("world " + std::to_string(world) + ": " + error.what(), error.fault());
    }
  });
}

}  // namespace

fps_status fps_world_run(fps_world* world, const char* statement, fps_error* error) {
  return guarded(error, [&] {
    world_of(world).edit(
        {.kind = EditKind::statement, .value = required_text(statement, "statement")});
  });
}

fps_status fps_world_heal(fps_world* world, uint32_t actor, float amount, fps_error* error) {
  return run_call(world, "heal", error, [&] {
    return CallArguments{actor_literal(world, actor), finite_number(amount)};
  });
}

fps_status fps_world_give(fps_world* world, uint32_t actor, const char* weapon, fps_error* error) {
  return run_call(world, "give", error, [&] {
    return CallArguments{actor_literal(world, actor), name_literal(weapon, "weapon")};
  });
}

fps_status fps_world_push(fps_world* world, uint32_t actor, const double velocity[3],
                          fps_error* error) {
  return run_call(world, "push", error, [&] {
    return CallArguments{actor_literal(world, actor), point_literal(velocity, "velocity")};
  });
}

fps_status fps_world_respawn(fps_world* world, uint32_t actor, fps_error* error) {
  return run_call(world, "respawn", error,
                  [&] { return CallArguments{actor_literal(world, actor)}; });
}

fps_status fps_world_set_team(fps_world* world, uint32_t actor, int32_t team, fps_error* error) {
  return run_call(world, "set_team", error, [&] {
    return CallArguments{actor_literal(world, actor), std::to_string(std::max(team, own_team))};
  });
}

fps_status fps_world_add_score(fps_world* world, int32_t team, int32_t points, fps_error* error) {
  return run_call(world, "add_score", error, [&] {
    return CallArguments{std::to_string(team), std::to_string(points)};
  });
}

fps_status fps_world_end(fps_world* world, int32_t winner, fps_error* error) {
  return run_call(world, "end", error, [&] {
    return CallArguments{winner != FPS_NO_TEAM ? std::to_string(winner) : ""};
  });
}

fps_status fps_world_open(fps_world* world, const char* platform, fps_error* error) {
  return run_call(world, "open", error,
                  [&] { return CallArguments{name_literal(platform, "platform")}; });
}

fps_status fps_world_close(fps_world* world, const char* platform, fps_error* error) {
  return run_call(world, "close", error,
                  [&] { return CallArguments{name_literal(platform, "platform")}; });
}

fps_status fps_world_move_platform(fps_world* world, const char* platform, const double position[3],
                                   double seconds, fps_error* error) {
  return run_call(world, "move_platform", error, [&] {
    return CallArguments{name_literal(platform, "platform"), point_literal(position, "position"),
                         finite_number(seconds)};
  });
}

fps_status fps_world_enable(fps_world* world, const char* object, fps_error* error) {
  return run_call(world, "enable", error,
                  [&] { return CallArguments{name_literal(object, "object")}; });
}

fps_status fps_world_disable(fps_world* world, const char* object, fps_error* error) {
  return run_call(world, "disable", error,
                  [&] { return CallArguments{name_literal(object, "object")}; });
}

fps_status fps_world_spawn_object(fps_world* world, const char* like, const double position[3],
                                  fps_error* error) {
  return run_call(world, "spawn_object", error, [&] {
    return CallArguments{name_literal(like, "like"), point_literal(position, "position")};
  });
}

fps_status fps_world_order(fps_world* world, uint32_t actor, const char* action, uint32_t target,
                           const double position[3], fps_error* error) {
  return run_call(world, "order", error, [&] {
    CallArguments arguments{actor_literal(world, actor),
                            action != nullptr ? text_literal(action) : "None"};
    if (target != 0) arguments.push_back(actor_literal(world, target));
    if (position != nullptr) arguments.push_back(point_literal(position, "position"));
    return arguments;
  });
}

fps_status fps_world_signal(fps_world* world, const char* name, uint32_t actor, float amount,
                            fps_error* error) {
  return run_call(world, "signal", error, [&] {
    return CallArguments{name_literal(name, "name"),
                         actor != 0 ? actor_literal(world, actor) : "None", finite_number(amount)};
  });
}

const char* fps_scenario_variable_name(const fps_scenario* scenario, uint32_t scope, size_t index) {
  if (scenario == nullptr || scope > FPS_SCOPE_ACTOR) return nullptr;
  const std::vector<std::string>& names = scenario->compiled->variable_names.at(scope);
  return index < names.size() ? names[index].c_str() : nullptr;
}

fps_status fps_world_variables(const fps_world* world, uint32_t scope, int32_t owner, double* out,
                               size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const SimView sim = world_of(world).sim();
    const fps_scope checked = checked_scope(scope);
    ListOutput(out, sizeof(double), capacity, count)
        .add_all(variables_of(sim, checked, owner_index(sim, checked, owner)));
  });
}

fps_status fps_world_set_variable(fps_world* world, uint32_t scope, int32_t owner, const char* name,
                                  double value, fps_error* error) {
  return guarded(error, [&] {
    const SimView sim = world_of(world).sim();
    const std::string variable = lower_case(required_text(name, "name"));
    const std::vector<std::string>& known =
        scenario_of(sim).variable_names.at(checked_scope(scope));
    if (std::ranges::count(known, variable) == 0)
      throw Error(unknown_name("variable", variable, {known.begin(), known.end()}));
    owner_index(sim, checked_scope(scope), owner);
    const std::string whose =
        scope == FPS_SCOPE_WORLD
            ? ""
            : (scope == FPS_SCOPE_TEAM ? "team(" : "actor(") + std::to_string(owner) + ").";
    world_of(world).edit(
        {.kind = EditKind::statement, .value = whose + variable + " = " + finite_number(value)});
  });
}

fps_status fps_world_evaluate(const fps_world* world, const char* expression, double* out,
                              fps_error* error) {
  return guarded(error, [&] {
    required(out, "out") = evaluate(world_of(world).sim(), required_text(expression, "expression"));
  });
}

fps_status fps_batch_variables(const fps_batch* batch, uint32_t scope, int32_t owner, double* out,
                               fps_error* error) {
  return guarded(error, [&] {
    required(out, "out");
    const fps_scope checked = checked_scope(scope);
    read_each(batch, [&](size_t world, const SimView& sim) {
      const auto values = variables_of(sim, checked, owner_index(sim, checked, owner));
      std::ranges::copy(values, out + world * values.size());
    });
  });
}

fps_status fps_batch_evaluate(const fps_batch* batch, const char* expression, double* out,
                              fps_error* error) {
  return guarded(error, [&] {
    required(out, "out");
    const std::string source = required_text(expression, "expression");
    read_each(batch, [&](size_t world, const SimView& sim) { out[world] = evaluate(sim, source); });
  });
}

fps_status fps_world_user_bytes(const fps_world* world, void* out, size_t capacity, size_t* count,
                                fps_error* error) {
  return guarded(error, [&] {
    const std::span<const std::byte> bytes = user_bytes(world_of(world).sim());
    required(count, "count") = bytes.size();
    if (out != nullptr)
      std::ranges::copy(bytes.first(std::min(capacity, bytes.size())),
                        static_cast<std::byte*>(out));
  });
}

fps_status fps_world_set_user_bytes(fps_world* world, size_t offset, const void* data, size_t size,
                                    fps_error* error) {
  return guarded(error, [&] {
    const std::string bytes =
        size > 0 ? std::string(&required(static_cast<const char*>(data), "data"), size) : "";
    world_of(world).edit({.kind = EditKind::user_bytes, .seed = offset, .value = bytes});
  });
}
