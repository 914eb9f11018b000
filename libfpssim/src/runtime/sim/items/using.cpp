
#include "runtime/sim/items/using.hpp"

#include "runtime/sim/bodies/actor_bodies.hpp"
#include "runtime/sim/bodies/platforms.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/trace.hpp"

namespace fpssim {
namespace {

void use(const Sim& sim, uint32_t slot) {
  const Actor& actor = sim.actor(slot);
  Ray ray{eye_of(sim, slot), view_direction(actor.yaw, actor.pitch), sim.params(slot).body.reach};
  std::optional<TraceHit> hit = trace(sim, ray, {all_layers, actor.id});
  const std::span<const PickupSpec> pickups = sim.objects().pickups;
  for (uint32_t index = 0; index < pickups.size(); ++index) {
    const Pickup& pickup = sim.state.rows<Pickup>()[index];
    if (pickup.available == 0) continue;
    if (const auto met = raycast(pickup_solid(pickup), ray.origin, ray.direction,
                                 hit ? hit->distance : ray.length))
      hit = TraceHit{met->distance, ray.at(met->distance), met->normal, no_slot, pickups[index].id};
  }
  if (!hit || (hit->slot == no_slot && hit->object == 0)) return;
  const uint32_t other = hit->slot != no_slot ? sim.actor(hit->slot).id : 0;
  sim.emit(FPS_EVENT_USE, actor.id, other, hit->point, hit->normal).object = hit->object;
  const ObjectRef object = find_object(sim.objects(), hit->object);
  if (object.kind == FPS_OBJECT_PLATFORM &&
      sim.objects().platforms[object.index].params.trigger == PlatformTrigger::use)
    order_platform(sim, object.index, PlatformOrder::one_round);
}

}  // namespace

void use_things(const Sim& sim) {
  for (const uint32_t slot : sim.scratch.living) {
    const bool is_held = sim.input(slot).use != 0;
    if ((is_held || sim.actor(slot).use_held != 0) && press_use(sim, slot, is_held)) use(sim, slot);
  }
}

}  // namespace fpssim
