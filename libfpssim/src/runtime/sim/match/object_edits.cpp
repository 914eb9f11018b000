
#include "runtime/sim/match/object_edits.hpp"

#include "runtime/sim/bodies/actor_bodies.hpp"
#include "runtime/sim/bodies/platforms.hpp"
#include "runtime/sim/bodies/props.hpp"
#include "runtime/sim/items/flags.hpp"
#include "runtime/sim/items/pickups.hpp"
#include "runtime/sim/items/zones.hpp"
#include "runtime/sim/match/rows.hpp"
#include "runtime/sim/match/spawners.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/placement.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

// The props and actors that an object has appeared round are put beside it.
void clear_out(const Sim& sim, const Bounds& box, uint32_t object_id) {
  clear_props_out(sim, box, object_id);
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    const Actor& actor = sim.actor(slot);
    const ActorParams& params = sim.params(slot);
    if (!actor.alive() || !params.body.solid || !overlaps(bounds_of(body_of(sim, slot)), box))
      continue;
    const Motion& motion = actor.motion;
    const Place place = find_place(sim,
                                   {params, slot, actor.team, PositionKind::given, motion.position,
                                    motion.velocity, motion.crouched != 0},
                                   Random(0));
    if (place.refusal == Refusal::none) put_body(sim, slot, place.motion);
  }
}

Refusal put_object(const Sim& sim, const ObjectRef& object, Vec3 position,
                   std::optional<float> health) {
  if (object.kind == FPS_OBJECT_PROP) {
    const PropSpec& spec = sim.objects().props[object.index];
    if (is_buried(sim, position + spec.solid.centre, spec.params.collision_mask))
      return Refusal::buried;
    take_prop_away(sim, object.index);
    put_prop(sim, object.index, position, health);
    clear_out(sim, bounds_of(prop_solid(sim, object.index)), object.spec->id);
  } else if (object.kind == FPS_OBJECT_PICKUP) {
    put_pickup(sim, object.index, position);
  } else if (object.kind == FPS_OBJECT_ZONE) {
    const ZoneSpec& zone = sim.objects().zones[object.index];
    put_zone(sim, object.index, position - (sim.local(zone.position) + underside(zone.bounds)));
  } else {
    return Refusal::not_applicable;
  }
  match::status(sim, *object.spec) = ObjectStatus::enabled;
  return Refusal::none;
}

// Nothing for one that is destroyed, or is no prop.
std::optional<float> health_left(const SimView& sim, const ObjectRef& object) {
  const float health = object.kind == FPS_OBJECT_PROP ? prop_at(sim, object.index).health : 0;
  return health > 0 ? std::optional(health) : std::nullopt;
}

bool is_free_copy(const Sim& sim, const ObjectRef& copy) {
  const ObjectStatus status = match::status(sim, *copy.spec);
  const bool will_return =
      copy.kind == FPS_OBJECT_PICKUP && sim.state.rows<Pickup>()[copy.index].back_at != 0;
  return status == ObjectStatus::removed ||
         (status == ObjectStatus::enabled && !is_present(sim, copy) && !will_return);
}

}  // namespace

std::optional<StartFailure> start_objects_that_block(const Sim& sim) {
  const Objects& objects = sim.objects();
  for_each_object_kind([&](auto list) {
    for (const ObjectSpec& spec : objects.*list) match::status(sim, spec) = spec.start;
  });
  for (uint32_t index = 0; index < objects.platforms.size(); ++index) reset_platform(sim, index);
  return start_props(sim);
}

std::optional<StartFailure> start_other_objects(const Sim& sim) {
  for (uint32_t index = 0; index < sim.objects().zones.size(); ++index) put_zone(sim, index, {});
  for (uint32_t index = 0; index < sim.objects().flags.size(); ++index) send_flag_home(sim, index);
  if (const auto failure = start_pickups(sim)) return failure;
  return start_spawners(sim);
}

Refusal enable_object(const Sim& sim, const ObjectRef& object) {
  ObjectStatus& status = match::status(sim, *object.spec);
  if (status == ObjectStatus::removed) return Refusal::absent;
  if (is_present(sim, object)) return Refusal::none;
  if (object.kind == FPS_OBJECT_PROP)
    return put_object(sim, object, object_position(sim, object), health_left(sim, object));
  if (object.kind == FPS_OBJECT_PICKUP) {
    if (const Refusal refusal = put_out(sim, object.index); refusal != Refusal::none)
      return refusal;
  }
  status = ObjectStatus::enabled;
  if (object.kind == FPS_OBJECT_PLATFORM)
    clear_out(sim, bounds_of(platform_mesh(sim, object.index)), object.spec->id);
  if (object.kind == FPS_OBJECT_SPAWNER && sim.state.rows<Spawner>()[object.index].waves == 0)
    restart_spawner(sim, object.index);
  return Refusal::none;
}

Refusal disable_object(const Sim& sim, const ObjectRef& object, ObjectStatus status) {
  if (match::status(sim, *object.spec) == ObjectStatus::removed) return Refusal::absent;
  match::status(sim, *object.spec) = status;
  switch (object.kind) {
    case FPS_OBJECT_PROP: take_prop_away(sim, object.index); break;
    case FPS_OBJECT_PLATFORM: halt_platform(sim, object.index); break;
    case FPS_OBJECT_PICKUP: take_pickup_away(sim, object.index); break;
    case FPS_OBJECT_FLAG: send_flag_home(sim, object.index); break;
    default: break;
  }
  return Refusal::none;
}

Refusal move_object(const Sim& sim, const ObjectRef& object, Vec3 position) {
  return is_present(sim, object) ? put_object(sim, object, position, health_left(sim, object))
                                 : Refusal::absent;
}

Refusal spawn_object(const Sim& sim, const ObjectRef& like, Vec3 position) {
  const ObjectSpec& original = *find_object(sim.objects(), like.spec->original).spec;
  for (uint32_t number = 1; number <= original.copies; ++number) {
    const ObjectRef copy = find_object(sim.objects(), original.id + number);
    if (is_free_copy(sim, copy)) return put_object(sim, copy, position, std::nullopt);
  }
  return Refusal::copies_full;
}

}  // namespace fpssim
