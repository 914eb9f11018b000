

#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/combat/power_ups.hpp"
#include "runtime/sim/logic/evaluation.hpp"
#include "runtime/sim/logic/hit_fields.hpp"
#include "runtime/sim/logic/operations.hpp"
#include "runtime/sim/logic/variables.hpp"
#include "runtime/sim/space/media_queries.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/sight.hpp"
#include "runtime/sim/space/team_queries.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {
namespace {

// A field of an actor, whose value sees `sim`, `slot` and `actor`.
#define FPSSIM_ACTOR_FIELD(name, type, ...)                                  \
  Operation {                                                                \
    "." name, "actor -> " type, [](Evaluation& in, const Expression& self) { \
      const SimView& sim = in.sim;                                           \
      const uint32_t slot = in.slot(self.arguments[0]);                      \
      if (slot == no_slot) return Value{};                                   \
      const Actor& actor [[maybe_unused]] = sim.actor(slot);                 \
      return to_value(__VA_ARGS__);                                          \
    }                                                                        \
  }

Value as_vector(Vec3 v) { return to_world(v, {}); }
double seconds(const SimView& sim, uint32_t ticks) {
  return static_cast<double>(ticks) / sim.model.tick_rate;
}
uint32_t id_in(const SimView& sim, uint32_t slot) {
  return slot != no_slot ? sim.actor(slot).id : 0;
}

// Rounds in all; with no limit, -1.
int32_t ammo_of(const SimView& sim, uint32_t slot) {
  const Weapon* weapon = weapon_in_hand(sim, slot);
  return weapon != nullptr ? weapon->ammo : 0;
}

uint32_t weapon_name(const SimView& sim, uint32_t slot) {
  if (weapon_in_hand(sim, slot) == nullptr) return 0;
  return sim.unchanged_weapon(slot, sim.actor(slot).weapon).name;
}

bool is_reloading(const SimView& sim, uint32_t slot) {
  const Weapon* weapon = weapon_in_hand(sim, slot);
  return weapon != nullptr && weapon->reloaded_at != 0;
}

// All zero for an actor that has none.
Brain brain_of(const SimView& sim, uint32_t slot) {
  return sim.profile(slot).machine != nullptr ? sim.brain(slot) : Brain{};
}

uint32_t brain_state_number(const SimView& sim, uint32_t slot) {
  const StateMachine* machine = sim.profile(slot).machine;
  return machine != nullptr ? machine->find(sim.brain(slot).state)->number : 0;
}

Value named_object(Evaluation& in, const Expression& self) {
  return to_value(self.ids[self.ids.size() == 1 ? 0 : in.sim.game().level]);
}

Value actor_by_id(Evaluation& in, const Expression& self) {
  const int32_t id = in.whole(self.arguments[0]);
  return id > 0 ? to_value(id) : in.fail(Refusal::absent);
}

// Nobody equals somebody who is absent.
Value is_same_actor(Evaluation& in, const Expression& self) {
  const uint32_t left = in.id(self.arguments[0]);
  return to_value(left == in.id(self.arguments[1]) && left != 0);
}

// A copy equals its original, but not another copy.
Value is_same_object(Evaluation& in, const Expression& self) {
  const ObjectSpec* a = find_object(in.sim.objects(), in.id(self.arguments[0])).spec;
  const ObjectSpec* b = find_object(in.sim.objects(), in.id(self.arguments[1])).spec;
  return to_value(a != nullptr && b != nullptr &&
                  (a == b || a->original == b->id || b->original == a->id));
}

template <auto Read>
Value object_field(Evaluation& in, const Expression& self) {
  const ObjectRef object = in.object(self.arguments[0]);
  return object.spec != nullptr ? to_value(Read(in, object)) : Value{};
}

Value position_of(Evaluation& in, const ObjectRef& object) {
  return in.sim.world(object_position(in.sim, object));
}
bool is_active(Evaluation& in, const ObjectRef& object) {
  const ZoneSpec* zone =
      object.kind == FPS_OBJECT_ZONE ? &in.sim.objects().zones[object.index] : nullptr;
  return zone != nullptr && zone->params.kind == ZoneKind::control ? is_live(in.sim, *zone)
                                                                   : is_present(in.sim, object);
}

Value health_of(Evaluation& in, const ObjectRef& object) {
  return object.kind == FPS_OBJECT_PROP ? to_value(prop_at(in.sim, object.index).health)
                                        : in.fail(Refusal::not_applicable);
}

Value carrier_of(Evaluation& in, const ObjectRef& object) {
  return object.kind == FPS_OBJECT_FLAG ? to_value(in.sim.state.rows<Flag>()[object.index].carrier)
                                        : in.fail(Refusal::not_applicable);
}

Value actor_variable(Evaluation& in, const Expression& self) {
  const uint32_t slot = in.slot(self.arguments[0]);
  return slot != no_slot ? to_value(variables_of(in.sim, FPS_SCOPE_ACTOR, slot)[index_in(self)])
                         : Value{};
}

Value team_variable(Evaluation& in, const Expression& self) {
  const std::optional<uint32_t> row = in.team_row(self.arguments[0]);
  return row ? to_value(variables_of(in.sim, FPS_SCOPE_TEAM, *row)[index_in(self)]) : Value{};
}

std::optional<uint32_t> zone_index(Evaluation& in, const Expression& zone) {
  const ObjectRef object = in.object(zone);
  if (object.kind == FPS_OBJECT_ZONE) return object.index;
  in.fail(Refusal::not_applicable);
  return std::nullopt;
}

bool is_inside(const SimView& sim, uint32_t slot, uint32_t zone) {
  return sim.actor(slot).alive() && is_in_zone(sim, slot, zone) &&
         sim.is_enabled(sim.objects().zones[zone]);
}

Value inside(Evaluation& in, const Expression& self) {
  const uint32_t slot = in.slot(self.arguments[0]);
  const std::optional<uint32_t> zone = zone_index(in, self.arguments[1]);
  return to_value(slot != no_slot && zone && is_inside(in.sim, slot, *zone));
}

Value count_in_zone(Evaluation& in, const Expression& self) {
  const std::optional<uint32_t> zone = zone_index(in, self.arguments[0]);
  const bool is_for_all = !is_given(self.arguments[1]);
  const int32_t team = is_for_all ? 0 : in.whole(self.arguments[1]);
  uint32_t count = 0;
  if (!zone || !in.sim.is_enabled(in.sim.objects().zones[*zone])) return to_value(count);
  for (const uint32_t slot : actors_in_zone(in.sim, *zone))
    count += is_for_all || in.sim.actor(slot).team == team ? 1 : 0;
  return to_value(count);
}

Value count_alive(Evaluation& in, const Expression& self) {
  const int32_t team = in.whole(self.arguments[0]);
  return to_value(std::ranges::count_if(in.sim.state.rows<Actor>(), [&](const Actor& actor) {
    return actor.alive() && actor.team == team;
  }));
}

Value sees(Evaluation& in, const Expression& self) {
  const SimView& sim = in.sim;
  const uint32_t slot = in.slot(self.arguments[0]);
  const uint32_t other = in.slot(self.arguments[1]);
  return to_value(!in.has_failed() && slot != other && sim.actor(slot).alive() &&
                  sim.actor(other).alive() &&
                  visible_part(sim, slot, other, sim.params(slot).brain.sight_mask).has_value());
}

Value draw_random(Evaluation& in, const Expression& /*self*/) {
  in.stream = combine(in.stream, 1);
  return to_value(in.sim.random(Stream::logic, in.stream, in.sim.now()).unit());
}

// clang-format off
constexpr std::array game_table{
    // What an event, or `for_each`, provides.
    FPSSIM_OPERATION("actor", "-> actor", in.event.actor),
    FPSSIM_OPERATION("other", "-> actor", in.event.other),
    FPSSIM_OPERATION("object", "-> object", in.event.object),
    FPSSIM_OPERATION("amount", "-> number", in.event.amount),
    FPSSIM_OPERATION("position", "-> point", in.sim.world(in.event.position)),
    FPSSIM_OPERATION("state", "-> state", in.event.state),
    FPSSIM_OPERATION("name", "-> signal", in.event.state),
    FPSSIM_OPERATION("weapon", "-> weapon_name", weapon_in(in.event)),
    FPSSIM_OPERATION("part", "-> hit_zone", part_in(in.event)),
    FPSSIM_OPERATION("team", "-> team",
                     in.team != FPS_NO_TEAM ? to_value(in.team) : in.fail(Refusal::absent)),
    FPSSIM_OPERATION("tick", "-> number", in.sim.now()),
    FPSSIM_OPERATION("time", "-> number", seconds(in.sim, in.sim.now())),
    FPSSIM_OPERATION("round", "-> number", round_number(in.sim)),
    FPSSIM_OPERATION("round_time", "-> number", seconds(in.sim, in.sim.round_ticks())),
    // Names and variables.
    FPSSIM_OPERATION("@actor", "", id_in(in.sim, in.sim.slot_named(self.text))),
    Operation{"@object", "", named_object},
    FPSSIM_OPERATION("@world_variable", "",
                     variables_of(in.sim, FPS_SCOPE_WORLD, 0)[index_in(self)]),
    Operation{"@team_variable", "", team_variable},
    Operation{"@actor_variable", "", actor_variable},
    FPSSIM_OPERATION("actor", "actor -> actor", in.value(arg[0])),
    Operation{"actor", "number -> actor", actor_by_id},
    FPSSIM_OPERATION("object", "object -> object", in.value(arg[0])),
    FPSSIM_OPERATION("team", "team -> team", in.whole(arg[0])),
    Operation{"==", "actor, actor -> number", is_same_actor},
    Operation{"==", "object, object -> number", is_same_object},
    FPSSIM_OPERATION("==", "truth, none -> number", in.number(arg[0]) == 0),
    // Functions.
    Operation{"inside", "actor, zone -> number", inside},
    Operation{"count", "zone, team=team -> number", count_in_zone},
    Operation{"alive", "team -> number", count_alive},
    Operation{"sees", "actor, actor -> number", sees},
    Operation{"random", "() -> number", draw_random},
    // Fields.
    FPSSIM_ACTOR_FIELD("id", "number", actor.id),
    FPSSIM_ACTOR_FIELD("team", "team", actor.team),
    FPSSIM_ACTOR_FIELD("player", "number", static_cast<int32_t>(actor.seat) - 1),
    FPSSIM_ACTOR_FIELD("score", "number", actor.score),
    FPSSIM_ACTOR_FIELD("alive", "number", actor.alive()),
    FPSSIM_ACTOR_FIELD("health", "number", actor.health),
    FPSSIM_ACTOR_FIELD("max_health", "number", sim.params(slot).health.max),
    FPSSIM_ACTOR_FIELD("armor", "number", actor.armor),
    FPSSIM_ACTOR_FIELD("max_armor", "number", most_armor(sim.params(slot).health)),
    FPSSIM_ACTOR_FIELD("position", "point", sim.world(actor.motion.position)),
    FPSSIM_ACTOR_FIELD("velocity", "point", as_vector(actor.motion.velocity)),
    FPSSIM_ACTOR_FIELD("eye", "point", sim.world(eye_of(sim, slot))),
    FPSSIM_ACTOR_FIELD("forward", "point", as_vector(view_direction(actor.yaw, actor.pitch))),
    FPSSIM_ACTOR_FIELD("yaw", "number", actor.yaw),
    FPSSIM_ACTOR_FIELD("pitch", "number", actor.pitch),
    FPSSIM_ACTOR_FIELD("radius", "number", sim.params(slot).body.radius),
    FPSSIM_ACTOR_FIELD("height", "number", body_of(sim, slot).height),
    FPSSIM_ACTOR_FIELD("solid", "number", sim.params(slot).body.solid),
    FPSSIM_ACTOR_FIELD("grounded", "number", actor.motion.grounded),
    FPSSIM_ACTOR_FIELD("ground_normal", "point", as_vector(actor.motion.ground_normal)),
    FPSSIM_ACTOR_FIELD("sliding", "number", actor.motion.sliding),
    FPSSIM_ACTOR_FIELD("crouched", "number", actor.motion.crouched),
    FPSSIM_ACTOR_FIELD("climbing", "number", is_climbing(sim, slot, immersion_of(sim, slot))),
    FPSSIM_ACTOR_FIELD("swimming", "number", immersion_of(sim, slot).swims()),
    FPSSIM_ACTOR_FIELD("breath", "number", breath_share(sim, slot)),
    FPSSIM_ACTOR_FIELD("using", "number", actor.use_held),
    FPSSIM_ACTOR_FIELD("weapon_slot", "number", weapon_in_hand(sim, slot) != nullptr ? actor.weapon + 1 : 0),
    FPSSIM_ACTOR_FIELD("weapon", "weapon_name", weapon_name(sim, slot)),
    FPSSIM_ACTOR_FIELD("power_up_time", "number", seconds(sim, power_up_ticks(sim, slot))),
    FPSSIM_ACTOR_FIELD("ammo", "number", ammo_of(sim, slot)),
    FPSSIM_ACTOR_FIELD("reloading", "number", is_reloading(sim, slot)),
    FPSSIM_ACTOR_FIELD("archetype", "archetype", short_key(sim.profile(slot).archetype)),
    FPSSIM_ACTOR_FIELD("brain_state", "state", brain_state_number(sim, slot)),
    FPSSIM_ACTOR_FIELD("target", "actor", brain_of(sim, slot).target),
    FPSSIM_ACTOR_FIELD("target_visible", "number", brain_of(sim, slot).visible),
    Operation{".position", "object -> point", object_field<position_of>},
    Operation{".active", "object -> number", object_field<is_active>},
    Operation{".health", "object -> number", object_field<health_of>},
    Operation{".carrier", "object -> actor", object_field<carrier_of>},
    FPSSIM_OPERATION(".score", "team -> number", team_score(in.sim, in.known_team(arg[0]))),
    FPSSIM_OPERATION(".rounds", "team -> number", round_score(in.sim, in.known_team(arg[0])).won),
};
// clang-format on

}  // namespace

std::span<const Operation> game_operations() { return game_table; }

}  // namespace fpssim
