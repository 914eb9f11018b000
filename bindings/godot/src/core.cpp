#include "core.hpp"

#include <cinttypes>
#include <cstdio>

#include "from_godot.hpp"

namespace fpssim::godot {
namespace {

Owned<fps_scenario> load(const Variant& source, const std::string& folder, const Meshes& meshes) {
  const fps_load_options options = meshes.options();
  if (source.is_text())
    return make<fps_scenario>(fps_scenario_load, source.as_text().c_str(), &options,
                              sizeof options);
  const std::string bytes = source.as_bytes();
  return make<fps_scenario>(fps_scenario_from_bytes, bytes.data(), bytes.size(), folder.c_str(),
                            &options, sizeof options);
}

// Godot's integers are signed, so the upper half of the seeds are negative there.
uint64_t to_seed(const Variant& seed) { return static_cast<uint64_t>(seed.as_integer()); }

fps_world_info info_of(const fps_world* world) {
  return read_one<fps_world_info>(fps_world_get_info, world);
}

}  // namespace

fps_world* Core::world() const {
  if (!world_) throw std::runtime_error("the world has not started");
  return world_.get();
}

// ---- Starting ----

Variant Core::bundled_json(Value name) {
  const auto scenario = load(name, "", Meshes(Variant::array()));
  return fps_bytes_data(make<fps_bytes>(fps_scenario_to_json, scenario.get()).get());
}

void Core::start(Value source, Value folder, Value meshes, Value seed, Value max_ticks) {
  refuse_in_after_tick("start");
  const fps_world_options options{.seed = to_seed(seed)};
  const auto most = to_integer<uint32_t>(max_ticks, "max_ticks");
  auto scenario = load(source, folder.as_text(), Meshes(meshes));
  auto world = make<fps_world>(fps_world_create, scenario.get(), &options, sizeof options);
  stepper_ = new_stepper(most);
  scenario_ = std::move(scenario);
  world_ = std::move(world);
  max_ticks_ = most;
}

void Core::reset(Value seed, Value level) {
  refuse_in_after_tick("reset");
  const uint64_t chosen = seed.is_null() ? 0 : to_seed(seed);
  check(fps_world_reset, world(), seed.is_null() ? nullptr : &chosen,
        to_integer<int32_t>(level, "level"));
  stepper_ = new_stepper(max_ticks_);
}

// ---- Stepping ----

// A new one has no unspent input, and no earlier tick to draw from.
Owned<fps_stepper> Core::new_stepper(uint32_t max_ticks) {
  const fps_stepper_options options{
      .max_ticks = max_ticks,
      .after_tick = [](void* core, fps_world*) { static_cast<Core*>(core)->finish_tick(); },
      .context = this};
  return make<fps_stepper>(fps_stepper_create, &options, sizeof options);
}

void Core::refuse_in_after_tick(const char* method) const {
  if (stepping_ == nullptr) return;
  throw std::runtime_error(std::string(method) + " cannot be called from after_tick; use " +
                           method + ".call_deferred, or one of the on_ signals");
}

// Events are converted tick by tick, while the actors that they name still hold their slots.
void Core::finish_tick() noexcept {
  try {
    const Variant events = records().of(read_all<fps_event>(fps_world_events, world()));
    stepping_->events.call("append_array", {events});
    stepping_->after_tick.call("call", {events});
  } catch (...) {
    // It must not pass through the library's C interface.
    stepping_->failure = std::current_exception();
  }
}

template <class Advance>
Variant Core::collect_events(Value after_tick, Advance advance) {
  Stepping stepping{.after_tick = after_tick};
  stepping_ = &stepping;
  try {
    advance();
  } catch (...) {
    stepping.failure = std::current_exception();
  }
  stepping_ = nullptr;
  if (stepping.failure) std::rethrow_exception(stepping.failure);
  return stepping.events;
}

Variant Core::step(Value inputs, Value ticks, Value after_tick) {
  refuse_in_after_tick("step");
  const Inputs given = to_inputs(world(), inputs);
  const auto count = to_integer<uint32_t>(ticks, "ticks");
  return collect_events(after_tick, [&] {
    for (uint32_t i = 0; i < count && info_of(world()).status == FPS_PLAYING; ++i) {
      check(fps_world_step, world(), given.inputs.data(), sizeof(fps_input), given.actors_or_null(),
            given.inputs.size(), 1U);
      finish_tick();
    }
  });
}

Variant Core::advance(Value seconds, Value inputs, Value after_tick) {
  refuse_in_after_tick("advance");
  const Inputs given = to_inputs(world(), inputs);
  return collect_events(after_tick, [&] {
    read_one<fps_frame>(fps_stepper_advance, stepper_.get(), world(), seconds.as_number(),
                        given.inputs.data(), sizeof(fps_input), given.actors_or_null(),
                        given.inputs.size());
  });
}

// ---- Drawing ----

Variant Core::poses() {
  const Records records = this->records();
  Variant poses = Variant::dictionary();
  for (const auto& actor : read_all<fps_actor>(fps_stepper_actors, stepper_.get(), world()))
    poses.set(records.actor_name(actor.id), records.pose(actor));
  for (const auto& object : read_all<fps_object>(fps_stepper_objects, stepper_.get(), world()))
    poses.set(records.object_name(object.id), Records::pose(object));
  return poses;
}

Variant Core::drawn_projectiles() {
  return records().of(read_all<fps_projectile>(fps_stepper_projectiles, stepper_.get(), world()));
}

Variant Core::level_corners() {
  return to_corners(read_all<fps_triangle>(fps_scenario_level_triangles, scenario_.get(),
                                           info_of(world()).level));
}

Variant Core::object_corners(Value id) {
  return to_corners(read_all<fps_triangle>(fps_scenario_object_triangles, scenario_.get(),
                                           to_integer<uint32_t>(id, "an object's id")));
}

// ---- Reading ----

Variant Core::hash() {
  char digits[17];
  std::snprintf(digits, sizeof digits, "%016" PRIx64, fps_world_hash(world()));
  return digits;
}

Variant Core::notes() {
  Variant notes = Variant::array();
  for (size_t i = 0; const char* note = fps_scenario_note(scenario_.get(), i); ++i)
    notes.append(note);
  return notes;
}

Variant Core::info() { return records().of(info_of(world())); }

Variant Core::actor(Value actor) {
  return records().of(read_one<fps_actor>(fps_world_actor, world(), to_actor(world(), actor)));
}

Variant Core::actors() { return records().of(read_all<fps_actor>(fps_world_actors, world())); }

Variant Core::object(Value id) {
  const int64_t wanted = id.as_integer();
  for (const fps_object& object : read_all<fps_object>(fps_world_objects, world())) {
    if (object.id == wanted) return records().of(object);
  }
  throw std::runtime_error("there is no object " + std::to_string(wanted));
}

Variant Core::objects() { return records().of(read_all<fps_object>(fps_world_objects, world())); }

Variant Core::projectiles() {
  return records().of(read_all<fps_projectile>(fps_world_projectiles, world()));
}

Variant Core::hud(Value actor) {
  return records().of(read_one<fps_hud>(fps_world_hud, world(), to_actor(world(), actor)));
}

Variant Core::variables() { return records().variables(FPS_SCOPE_WORLD, 0); }

Variant Core::team_variables(Value team) {
  return records().variables(FPS_SCOPE_TEAM, to_integer<int32_t>(team, "team"));
}

Variant Core::evaluate(Value expression) {
  double value = 0;
  check(fps_world_evaluate, world(), expression.as_text().c_str(), &value);
  return value;
}

Variant Core::raycast(Value origin, Value direction, Value max_distance, Value mask, Value ignore) {
  return records().of(read_one<fps_hit>(
      fps_world_raycast, world(), to_point(origin).data(), to_point(direction).data(),
      max_distance.as_number(), to_integer<uint32_t>(mask, "mask"), to_actor(world(), ignore)));
}

// ---- Edits ----

void Core::run(Value statement) { check(fps_world_run, world(), statement.as_text().c_str()); }

Variant Core::spawn(Value archetype, Value name, Value team, Value place) {
  const fps_placement placement = to_placement(place);
  int32_t chosen = FPS_OWN_TEAM;
  if (team.is_text() && team.as_text() == "archetype") {
    chosen = FPS_ARCHETYPE_TEAM;
  } else if (!team.is_null()) {
    chosen = to_integer<int32_t>(team, "team");
  }
  uint32_t id = 0;
  check(fps_world_spawn, world(), archetype.as_text().c_str(),
        name.is_null() ? nullptr : name.as_text().c_str(), chosen, &placement, sizeof placement,
        &id);
  return id;
}

void Core::teleport(Value actor, Value place) {
  const fps_placement placement = to_placement(place);
  check(fps_world_teleport, world(), to_actor(world(), actor), &placement, sizeof placement);
}

void Core::set_variable(Value name, Value value, Value actor, Value team) {
  if (!actor.is_null() && !team.is_null())
    throw std::runtime_error("a variable belongs to an actor or to a team, not to both");
  fps_scope scope = FPS_SCOPE_WORLD;
  int32_t owner = 0;
  if (!actor.is_null()) {
    scope = FPS_SCOPE_ACTOR;
    owner = static_cast<int32_t>(to_actor(world(), actor));
  } else if (!team.is_null()) {
    scope = FPS_SCOPE_TEAM;
    owner = to_integer<int32_t>(team, "team");
  }
  check(fps_world_set_variable, world(), scope, owner, name.as_text().c_str(), value.as_number());
}

// ---- Snapshots and recordings ----

Variant Core::snapshot() {
  const auto snapshot = make<fps_snapshot>(fps_world_snapshot, world());
  const auto bytes = make<fps_bytes>(fps_snapshot_to_bytes, snapshot.get());
  return Variant::bytes({fps_bytes_data(bytes.get()), fps_bytes_size(bytes.get())});
}

void Core::restore(Value bytes) {
  refuse_in_after_tick("restore");
  const std::string data = bytes.as_bytes();
  const auto snapshot = make<fps_snapshot>(fps_snapshot_from_bytes, data.data(), data.size());
  check(fps_world_restore, world(), snapshot.get());
  stepper_ = new_stepper(max_ticks_);
}

void Core::record(Value path, Value track) {
  check(fps_world_record, world(), path.as_text().c_str(),
        track.as_bool() ? 0U : FPS_RECORD_NO_TRACK);
}

void Core::stop_recording() { check(fps_world_stop_recording, world()); }

}  // namespace fpssim::godot
