#include "to_godot.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace fpssim::godot {
namespace {

// The enumerations that the library has no names for. Each counts from 1.
constexpr std::array capacities{"events", "projectiles", "actors", "pending_events", "timers"};
constexpr std::array hit_zones{"head", "torso", "legs"};
constexpr std::array object_kinds{"prop", "platform", "zone", "pickup", "spawner", "flag"};
constexpr std::array pickup_kinds{"health", "ammo", "weapon", "item", "armor", "power_up"};
constexpr std::array shapes{"box", "sphere", "cylinder", "capsule", "hull"};
constexpr std::array zone_kinds{"sensor",   "goal",    "hurt",   "launch",
                                "teleport", "control", "ladder", "water"};

const char* word(std::span<const char* const> words, uint32_t number) {
  return number >= 1 && number <= words.size() ? words[number - 1] : nullptr;
}

Variant only_if(bool applies, const Variant& value) { return applies ? value : Variant(); }

template <class Number>
Variant unless_negative(Number number) {
  return only_if(number >= 0, number);
}

Variant unless_zero(uint32_t id) { return only_if(id != 0, id); }

template <class Number>
Variant to_vector(const Number (&vector)[3]) {
  double point[3] = {vector[0], vector[1], vector[2]};
  check(fps_vector_to_host, FPS_AXES_Y_UP_RIGHT, point, point);
  return Variant::vector3(point[0], point[1], point[2]);
}

Variant transform_of(const fps_object& object) {
  const double yaw = object.yaw * std::numbers::pi / 180;
  return Variant::transform(
      Variant::vector3(std::cos(yaw), 0, -std::sin(yaw)), Variant::vector3(0, 1, 0),
      Variant::vector3(std::sin(yaw), 0, std::cos(yaw)), to_vector(object.position));
}

}  // namespace

Variant to_corners(std::span<const fps_triangle> triangles) {
  Variant corners = Variant::array();
  for (const fps_triangle& triangle : triangles) {
    if (triangle.clip != 0) continue;
    for (const int corner : {0, 2, 1}) corners.append(to_vector(triangle.corners[corner]));
  }
  return corners;
}

Variant Records::of(const fps_actor& actor) const {
  Variant weights = Variant::array();
  Variant frames = Variant::array();
  for (int layer = 0; layer < FPS_ANIMATION_LAYERS; ++layer) {
    weights.append(actor.animation_weights[layer]);
    frames.append(actor.animation_frames[layer]);
  }
  const Variant animation = Variant::dictionary({{"weights", weights}, {"frames", frames}});
  return Variant::dictionary({
      {"id", actor.id},
      {"name", actor_name(actor.id)},
      {"archetype", name(actor.archetype)},
      {"team", unless_negative(actor.team)},
      {"player", unless_negative(actor.player)},
      {"score", actor.score},
      {"alive", actor.alive != 0},
      {"health", actor.health},
      {"max_health", actor.max_health},
      {"armor", actor.armor},
      {"max_armor", actor.max_armor},
      {"position", to_vector(actor.position)},
      {"velocity", to_vector(actor.velocity)},
      {"yaw", actor.yaw},
      {"pitch", actor.pitch},
      {"eye", to_vector(actor.eye)},
      {"radius", actor.radius},
      {"height", actor.height},
      {"solid", actor.solid != 0},
      {"grounded", actor.grounded != 0},
      {"ground_normal", to_vector(actor.ground_normal)},
      {"sliding", actor.sliding != 0},
      {"crouched", actor.crouched != 0},
      {"climbing", actor.climbing != 0},
      {"swimming", actor.swimming != 0},
      {"breath", actor.breath},
      {"weapon", name(actor.weapon)},
      {"weapon_slot", actor.weapon_slot},
      {"ammo", unless_negative(actor.ammo)},
      {"reloading", actor.reloading != 0},
      {"brain_state", name(actor.brain_state)},
      {"target", actor_name(actor.target)},
      {"target_visible", actor.target_visible != 0},
      {"animation", only_if(actor.animated != 0, animation)},
      {"variables", variables(FPS_SCOPE_ACTOR, static_cast<int32_t>(actor.id))},
  });
}

Variant Records::of(const fps_event& event) const {
  const char* object = object_name(event.object);
  const bool is_state = event.kind == FPS_EVENT_STATE;
  const bool is_named = event.kind >= FPS_EVENT_SIGNAL && event.kind <= FPS_EVENT_TRIGGER_ERROR;
  const uint32_t full = event.kind == FPS_EVENT_FULL ? static_cast<uint32_t>(event.amount) : 0;
  return Variant::dictionary({
      {"tick", event.tick},
      {"kind", fps_event_kind_name(event.kind)},
      {"actor", event.actor != 0 ? actor_name(event.actor) : object},
      {"other", event.actor != 0 && event.other == 0 ? object : actor_name(event.other)},
      {"object", object},
      {"actor_id", unless_zero(event.actor)},
      {"other_id", unless_zero(event.other)},
      {"position", to_vector(event.position)},
      {"normal", to_vector(event.normal)},
      {"amount", event.amount},
      {"armor", event.armor},
      {"part", word(hit_zones, event.part)},
      {"weapon", name(event.weapon)},
      {"projectile", unless_zero(event.projectile)},
      {"state", is_state ? name(event.state) : nullptr},
      {"previous", is_state ? name(event.previous) : nullptr},
      {"name", is_named ? name(event.state) : nullptr},
      {"cause", event.kind == FPS_EVENT_TRIGGER_ERROR ? name(event.previous) : nullptr},
      {"capacity", word(capacities, full)},
  });
}

Variant Records::of(const fps_hit& hit) const {
  if (hit.hit == 0) return Variant::dictionary();
  return Variant::dictionary({
      {"point", to_vector(hit.point)},
      {"normal", to_vector(hit.normal)},
      {"distance", hit.distance},
      {"actor", actor_name(hit.actor)},
      {"actor_id", unless_zero(hit.actor)},
      {"object", object_name(hit.object)},
      {"layers", hit.layers},
  });
}

Variant Records::of(const fps_hud& hud) const {
  return Variant::dictionary({
      {"health", hud.health},
      {"max_health", hud.max_health},
      {"armor", hud.armor},
      {"max_armor", hud.max_armor},
      {"power_up_time", hud.power_up_time},
      {"breath", hud.breath},
      {"weapon", name(hud.weapon)},
      {"weapon_slot", hud.weapon_slot},
      {"spread", hud.spread},
      {"ammo", unless_negative(hud.ammo)},
      {"magazine", unless_negative(hud.magazine)},
      {"score", hud.score},
      {"time", hud.time},
      {"time_left", unless_negative(hud.time_left)},
      {"enemies_left", hud.enemies_left},
      {"crosshair_actor", actor_name(hud.crosshair_actor)},
      {"crosshair_object", object_name(hud.crosshair_object)},
      {"crosshair_distance", unless_negative(hud.crosshair_distance)},
  });
}

Variant Records::of(const fps_object& object) const {
  return Variant::dictionary({
      {"id", object.id},
      {"name", object_name(object.id)},
      {"kind", word(object_kinds, object.kind)},
      {"shape", word(shapes, object.shape)},
      {"zone_kind", word(zone_kinds, object.zone_kind)},
      {"pickup_kind", word(pickup_kinds, object.pickup_kind)},
      {"position", to_vector(object.position)},
      {"velocity", to_vector(object.velocity)},
      {"size", to_vector(object.size).call("abs")},
      {"yaw", object.yaw},
      {"health", unless_negative(object.health)},
      {"active", object.active != 0},
      {"asleep", object.asleep != 0},
      {"team", team(object.team)},
      {"carrier", actor_name(object.carrier)},
  });
}

Variant Records::of(const fps_projectile& projectile) const {
  return Variant::dictionary({
      {"id", projectile.id},
      {"actor", actor_name(projectile.actor)},
      {"actor_id", unless_zero(projectile.actor)},
      {"weapon", name(projectile.weapon)},
      {"position", to_vector(projectile.position)},
      {"velocity", to_vector(projectile.velocity)},
      {"damage", projectile.damage},
      {"time_left", projectile.time_left},
  });
}

Variant Records::of(const fps_world_info& info) const {
  Variant scores = Variant::dictionary();
  Variant rounds_won = Variant::dictionary();
  for (const fps_score& score : read_all<fps_score>(fps_world_scores, world_)) {
    scores.set(team(score.team), score.score);
    rounds_won.set(team(score.team), score.rounds);
  }
  return Variant::dictionary({
      {"seed", info.seed},
      {"level", info.level},
      {"tick", info.tick},
      {"time", info.time},
      {"round", info.round},
      {"status", fps_game_status_name(info.status)},
      {"end_reason",
       only_if(info.end_reason != FPS_END_NONE, fps_end_reason_name(info.end_reason))},
      {"winner", team(info.winner)},
      {"scores", scores},
      {"rounds_won", rounds_won},
      {"recording", info.recording != 0},
  });
}

Variant Records::variables(fps_scope scope, int32_t owner) const {
  size_t count = 0;
  check(fps_world_variables, world_, scope, owner, nullptr, size_t{0}, &count);
  std::vector<double> values(count);
  check(fps_world_variables, world_, scope, owner, values.data(), values.size(), &count);
  Variant named = Variant::dictionary();
  for (size_t i = 0; i < values.size(); ++i)
    named.set(fps_scenario_variable_name(scenario_, scope, i), values[i]);
  return named;
}

Variant Records::pose(const fps_actor& actor) const {
  return Variant::dictionary({{"kind", "actor"},
                              {"id", actor.id},
                              {"transform", part(actor, FPS_PART_BODY)},
                              {"camera", part(actor, FPS_PART_CAMERA)},
                              {"shown", actor.alive != 0}});
}

Variant Records::pose(const fps_object& object) {
  return Variant::dictionary({{"kind", word(object_kinds, object.kind)},
                              {"id", object.id},
                              {"transform", transform_of(object)},
                              {"shown", object.active != 0}});
}

// A team of one goes by its actor's name.
Variant Records::team(int32_t number) const {
  if (number == FPS_NO_TEAM) return {};
  return number >= 0 ? Variant(number) : Variant(actor_name(-number));
}

Variant Records::part(const fps_actor& actor, fps_part which) const {
  const auto at = read_one<fps_transform>(fps_world_transform, world_, &actor, sizeof actor, which,
                                          FPS_AXES_Y_UP_RIGHT);
  return Variant::transform(Variant::vector3(at.right[0], at.right[1], at.right[2]),
                            Variant::vector3(at.up[0], at.up[1], at.up[2]),
                            Variant::vector3(-at.forward[0], -at.forward[1], -at.forward[2]),
                            Variant::vector3(at.position[0], at.position[1], at.position[2]));
}

}  // namespace fpssim::godot
