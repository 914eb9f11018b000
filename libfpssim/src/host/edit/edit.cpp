

#include "host/edit/edit.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/scenario/actors/read_machine.hpp"
#include "compiler/scenario/actors/settings.hpp"
#include "compiler/scenario/capacities.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "host/edit/host_statements.hpp"
#include "host/edit/lookup.hpp"
#include "host/edit/refusals.hpp"
#include "host/edit/workspace.hpp"
#include "runtime/sim/ai/brains.hpp"
#include "runtime/sim/combat/health.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/logic/variables.hpp"
#include "runtime/sim/match/actor_edits.hpp"
#include "runtime/sim/match/overrides.hpp"

namespace fpssim {
namespace {

void check_placement(const Placement& placement) {
  const WorldPoint p = placement.position;
  for (const double coordinate : {p.x, p.y, p.z}) {
    if (!(std::fabs(coordinate) <= max_coordinate)) {
      throw Error("a position must be finite and within " + number_text(max_coordinate) +
                  " m of the origin");
    }
  }
  if (!(length(placement.velocity) <= max_speed * 1.0001F)) {
    throw Error("a velocity must be finite and at most " + number_text(max_speed) + " m/s");
  }
  if (!std::isfinite(placement.yaw.value_or(0)) || !std::isfinite(placement.pitch.value_or(0))) {
    throw Error("a yaw and a pitch must be finite");
  }
  if (placement.kind > PositionKind::spawn) throw Error("unknown kind of position");
}

uint32_t edit_spawn(const Sim& sim, const Edit& edit) {
  const Model& model = sim.model;
  const uint32_t profile = require_archetype(scenario_of(sim), edit.value);
  check_placement(edit.placement);
  const int32_t team = edit.team == FPS_ARCHETYPE_TEAM ? model.profiles[profile].team : edit.team;
  if (team < own_team) throw Error("a team is a number from 0");
  if (!edit.name.empty()) {
    check_name(edit.name);
    const uint32_t namesake = sim.slot_named(edit.name);
    if (namesake != no_slot && (namesake < model.actors.size() || sim.actor(namesake).is_in_play()))
      throw Error("another actor is already called " + in_quotes(edit.name));
  }
  check_refusal(model, spawn_actor(sim, {profile, team, edit.name, edit.placement}), "the actor");
  return sim.game().last_id;
}

void edit_teleport(const Sim& sim, uint32_t slot, const Placement& to) {
  check_placement(to);
  check_refusal(sim.model, teleport_actor(sim, slot, to), in_quotes(sim.name(slot)));
}

void edit_damage(const Sim& sim, uint32_t slot, const Edit& edit) {
  if (!(edit.amount >= 0) || !std::isfinite(edit.amount))
    throw Error("damage must be a finite number from 0");
  damage_actor(sim, slot, edit.amount, edit.other != 0 ? require_actor(sim, edit.other) : no_slot);
}

Override read_override(const SimView& sim, uint32_t slot, const Setting& setting,
                       const Node& value) {
  const bool is_weapons = setting.table == &weapon_table;
  if (is_weapons && weapon_in_hand(sim, slot) == nullptr) value.fail("the actor has no weapon");
  if (setting.table == &brain_table && sim.profile(slot).machine == nullptr)
    value.fail("the actor has no brain");
  Override change{slot, setting.key, is_weapons ? sim.actor(slot).weapon + 1U : 0};
  Param alone = *setting.param;
  alone.offset = 0;
  read_param(value, alone, change.value.data(), sim.model.tick_rate);
  return change;
}

void edit_parameter(const Sim& sim, uint32_t slot, const Edit& edit) {
  const std::string name = lower_case(edit.name);
  const Json json =
      with_error_context(printable(name), Fault::input, [&] { return parse_json(edit.value); });
  const Node value(json, printable(name));
  if (name == "health") {
    if (!sim.actor(slot).alive()) value.fail("the actor is dead");
    return set_health(sim, slot,
                      static_cast<float>(value.number(0, most_health(sim.params(slot).health))));
  }
  const auto [refusal, clash, projectiles] = set_parameter(
      sim, read_override(sim, slot, require_setting(name), value), edit.checks_capacity);
  switch (refusal) {
    case Refusal::clashing_keys: return check_order(*clash.order, clash.low, clash.high);
    case Refusal::projectiles_full: return check_room_for_projectiles(projectiles, sim.model);
    case Refusal::buried:
    case Refusal::no_room: value.fail(describe(refusal));
    default: check_refusal(sim.model, refusal, "it");
  }
}

void edit_brain_state(const Sim& sim, uint32_t slot, const std::string& name) {
  const StateMachine* machine = sim.profile(slot).machine;
  if (machine == nullptr) throw Error("the actor " + in_quotes(sim.name(slot)) + " has no brain");
  const MachineState* state = machine->find(short_key(lower_case(name)));
  if (state == nullptr) throw Error(unknown_state(*machine, lower_case(name)));
  set_brain_state(sim, slot, *state);
}

void edit_user_bytes(const Sim& sim, uint64_t offset, std::string_view bytes) {
  const size_t room = user_bytes(sim).size();
  if (offset > room || bytes.size() > room - offset) {
    throw Error("capacity.user_bytes (" + std::to_string(room) + ") has no room for " +
                    std::to_string(bytes.size()) + " bytes at offset " + std::to_string(offset),
                Fault::capacity);
  }
  set_user_bytes(sim, offset, std::as_bytes(std::span(bytes)));
}

void edit_reset(const Sim& sim, const Edit& edit) {
  check_level(sim.model, edit.level);
  undone_if_it_throws(sim, [&] {
    start_or_throw(
        sim, edit.seed, edit.level,
        edit.randomization != nullptr ? *edit.randomization : sim.model.task.randomization);
  });
}

}  // namespace

uint32_t apply_edit(const Sim& sim, const Edit& edit) {
  switch (edit.kind) {
    case EditKind::spawn: return edit_spawn(sim, edit);
    case EditKind::teleport:
      edit_teleport(sim, require_living(sim, edit.actor), edit.placement);
      break;
    case EditKind::damage: edit_damage(sim, require_living(sim, edit.actor), edit); break;
    case EditKind::remove: remove_actor(sim, require_actor(sim, edit.actor)); break;
    case EditKind::set: edit_parameter(sim, require_actor(sim, edit.actor), edit); break;
    case EditKind::set_brain_state:
      edit_brain_state(sim, require_living(sim, edit.actor), edit.name);
      break;
    case EditKind::reseed: reseed(sim, edit.seed); break;
    case EditKind::statement: run_as_edit(sim, edit.value); break;
    case EditKind::user_bytes: edit_user_bytes(sim, edit.seed, edit.value); break;
    case EditKind::reset: edit_reset(sim, edit); break;
    default: throw Error("unknown kind of edit; a later version of fpssim may know it");
  }
  return edit.actor;
}

}  // namespace fpssim
