#include "sim/edits.hpp"

#include <algorithm>

#include "io/error.hpp"
#include "io/text.hpp"
#include "math/functions.hpp"
#include "model/read_machine.hpp"
#include "model/read_params.hpp"
#include "sim/brains.hpp"
#include "sim/damage.hpp"
#include "sim/lives.hpp"
#include "sim/names.hpp"
#include "sim/overrides.hpp"
#include "sim/reset.hpp"
#include "sim/teams.hpp"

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

uint32_t require_living(const Sim& sim, uint32_t id) {
  const uint32_t slot = require_actor(sim, id);
  if (!sim.actor(slot).alive())
    throw Error("the actor " + in_quotes(actor_name(sim, slot)) + " is not alive");
  return slot;
}

uint32_t require_archetype(const Model& model, std::string_view name) {
  const auto found = model.archetypes.find(lower_case(name));
  if (found != model.archetypes.end()) return found->second;
  std::vector<std::string_view> known;
  for (const auto& entry : model.archetypes) known.emplace_back(entry.first);
  throw Error("unknown archetype " + in_quotes(name) + "; " + suggestion(lower_case(name), known));
}

[[noreturn]] void refuse_as_full(std::string_view key, int32_t capacity) {
  throw Error("capacity." + std::string(key) + " (" + std::to_string(capacity) + ") is full",
              Fault::capacity);
}

// The lowest that no player who is left has.
uint32_t free_seat(const Sim& sim) {
  std::vector<bool> taken(sim.slot_count() + 2);
  for (const Actor& actor : sim.state.rows<Actor>()) {
    const bool keeps_it = actor.is_left() || (actor.life == Life::dead && actor.archetype == 0);
    if (keeps_it) taken[actor.seat] = true;
  }
  const auto seat =
      static_cast<int32_t>(std::find(taken.begin() + 1, taken.end(), false) - taken.begin());
  const int32_t limit = sim.model.given_capacity.players;
  if (limit >= 0 && seat > limit) refuse_as_full("players", limit);
  return seat;
}

uint32_t spawn(const Sim& sim, const Edit& edit) {
  const Model& model = sim.model;
  const uint32_t index = require_archetype(model, edit.value);
  const Profile& profile = model.profiles[index];
  check_placement(edit.placement);
  const int32_t team = edit.team == FPS_ARCHETYPE_TEAM ? profile.team : edit.team;
  if (team < own_team) throw Error("a team is a number from 0");
  if (!edit.name.empty()) {
    check_name(edit.name);
    const uint32_t namesake = find_actor(sim, edit.name);
    if (namesake != no_slot && (namesake < model.actors.size() || sim.actor(namesake).is_left())) {
      throw Error("another actor is already called " + in_quotes(edit.name));
    }
  }
  const uint32_t slot = free_slot(sim);
  if (slot == no_slot) refuse_as_full("actors", model.capacity.actors);
  if (!has_room_for_team(sim, team)) refuse_as_full("teams", model.capacity.teams);
  if (static_cast<int32_t>(profile.weapons.size()) > model.capacity.weapons)
    refuse_as_full("weapons", model.capacity.weapons);
  const Newcomer newcomer{
      slot,          sim.game().last_id + 1, index, team, profile.player ? free_seat(sim) : 0,
      edit.placement};
  const Place place = find_place_for(sim, newcomer, Occasion::edit);
  if (place.refusal != Refusal::none)
    throw Error(std::string("the actor cannot be placed: ") + describe(place.refusal));

  for (Actor& actor : sim.state.rows<Actor>()) {
    if (actor.seat == newcomer.seat) actor.seat = 0;
  }
  ++sim.game().last_id;
  add_actor(sim, newcomer, place);
  join_team(sim, sim.actor(slot));
  give_name(sim, slot, edit.name);
  sim.actor(slot).unreported_spawn = 1;
  return newcomer.id;
}

void teleport(const Sim& sim, uint32_t slot, const Placement& to) {
  check_placement(to);
  Actor& actor = sim.actor(slot);
  const ActorParams& params = sim.params(slot);
  const PlaceRequest request{params,
                             slot,
                             actor.team,
                             to.kind,
                             sim.local(to.position),
                             to.velocity,
                             actor.motion.crouched != 0,
                             Occasion::edit};
  const uint64_t moment = combine(sim.now(), sim.game().placements);
  const Place place = find_place(sim, request, sim.random(Stream::placement, actor.id, moment));
  if (place.refusal != Refusal::none) {
    throw Error(in_quotes(actor_name(sim, slot)) + " cannot be placed: " + describe(place.refusal));
  }
  if (to.kind != PositionKind::given) ++sim.game().placements;
  put_actor(sim, slot, place.motion);
  actor.yaw = wrap_degrees(to.yaw.value_or(place.yaw.value_or(actor.yaw)));
  actor.pitch = clamp(to.pitch.value_or(actor.pitch), params.body.min_pitch, params.body.max_pitch);
}

void damage(const Sim& sim, uint32_t slot, const Edit& edit) {
  if (!(edit.amount >= 0) || !std::isfinite(edit.amount))
    throw Error("damage must be a finite number from 0");
  Actor& victim = sim.actor(slot);
  Attack attack{.damage = edit.amount};
  Vec3 away;
  if (edit.other != 0) {
    const Actor& attacker = sim.actor(require_actor(sim, edit.other));
    attack.attacker = attacker.id;
    attack.team = attacker.team;
    away = victim.motion.position - attacker.motion.position;
  }
  victim.unreported_damage += take_hit(sim, slot, attack, away);
}

void remove(Actor& actor) {
  actor.life = Life::removed;
  actor.respawn_at = 0;
  actor.motion.velocity = {};
}

void set_brain_state(const Sim& sim, uint32_t slot, const std::string& name) {
  const Machine* machine = sim.profile(slot).machine.get();
  if (machine == nullptr)
    throw Error("the actor " + in_quotes(actor_name(sim, slot)) + " has no brain");
  const MachineState* state = machine->find(short_key(lower_case(name)));
  if (state == nullptr) throw Error(unknown_state(*machine, lower_case(name)));
  Brain& brain = sim.brain(slot);
  if (brain.unreported_previous == 0) brain.unreported_previous = brain.state;
  enter_state(sim, slot, state->key);
}

void reset_or_keep(const Sim& sim, const Edit& edit) {
  check_level(sim.model, edit.level);
  std::vector<std::byte>& before = sim.scratch.spare_state;
  before.assign(sim.state.data(), sim.state.data() + sim.model.layout.bytes);
  try {
    reset(sim, edit.seed, edit.level,
          edit.variety != nullptr ? *edit.variety : sim.model.task.variety);
  } catch (const Error&) {
    sim.state.copy_from(before.data());
    throw;
  }
}

}  // namespace

uint32_t apply_edit(const Sim& sim, const Edit& edit) {
  switch (edit.kind) {
    case EditKind::spawn: return spawn(sim, edit);
    case EditKind::teleport: teleport(sim, require_living(sim, edit.actor), edit.placement); break;
    case EditKind::damage: damage(sim, require_living(sim, edit.actor), edit); break;
    case EditKind::remove: remove(sim.actor(require_actor(sim, edit.actor))); break;
    case EditKind::set: set_parameter(sim, require_actor(sim, edit.actor), edit); break;
    case EditKind::set_brain_state:
      set_brain_state(sim, require_living(sim, edit.actor), edit.name);
      break;
    case EditKind::reseed: sim.game().seed = edit.seed; break;
    case EditKind::reset: reset_or_keep(sim, edit); break;
    default: throw Error("unknown kind of edit; a later version of fpssim may know it");
  }
  return edit.actor;
}

void report_edits(const Sim& sim) {
  for (const uint32_t slot : sim.scratch.living) {
    Actor& actor = sim.actor(slot);
    if (std::exchange(actor.unreported_spawn, 0) != 0)
      sim.emit(FPS_EVENT_SPAWN, actor.id, 0, actor.motion.position);
    if (const float lost = std::exchange(actor.unreported_damage, 0); lost > 0) {
      sim.emit(FPS_EVENT_DAMAGE, actor.id, actor.attacker, actor.motion.position, {}, lost);
    }
    for (Brain& brain : sim.state.rows_of<Brain>(slot)) {
      if (const uint32_t previous = std::exchange(brain.unreported_previous, 0))
        report_state_change(sim, slot, previous);
    }
  }
}

}  // namespace fpssim
