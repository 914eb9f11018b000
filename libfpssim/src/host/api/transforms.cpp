
#include "compiler/geometry/axes.hpp"
#include "host/api/handles.hpp"
#include "host/edit/lookup.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/combat/shots.hpp"

using namespace fpssim;

namespace {

fps_status convert(WorldPoint (*change)(WorldPoint, uint32_t), uint32_t axes, const double* vector,
                   double* out, fps_error* error) {
  return guarded(error, [&] {
    const WorldPoint changed = change(required_point(vector, "vector"), checked_axes(axes));
    std::memcpy(&required(out, "out"), &changed, sizeof changed);
  });
}

WorldPoint muzzle_of(const SimView& sim, const fps_actor& actor) {
  const uint32_t slot = require_actor(sim, actor.id);
  const Weapon* weapon = weapon_in_hand(sim, slot);
  if (weapon == nullptr) throw Error("the actor has no weapon");
  const WeaponParams params = sim.weapon_params(slot, sim.actor(slot).weapon);
  const Vec3 offset = params.muzzles.items.at(weapon->muzzle % params.muzzles.count);
  return to_world(muzzle_from_feet(sim, slot, offset, actor.yaw),
                  required_point(actor.position, ""));
}

fps_transform transform_of(const SimView& sim, const fps_actor& actor, uint32_t part,
                           uint32_t axes) {
  if (!std::isfinite(actor.yaw) || !std::isfinite(actor.pitch))
    throw Error("the actor's yaw and pitch must be finite");
  switch (part) {
    case FPS_PART_BODY:
      return make_transform(required_point(actor.position, ""), actor.yaw, 0, axes);
    case FPS_PART_CAMERA:
      return make_transform(required_point(actor.eye, ""), actor.yaw, actor.pitch, axes);
    case FPS_PART_MUZZLE:
      return make_transform(muzzle_of(sim, actor), actor.yaw, actor.pitch, axes);
    default: throw Error("unknown part " + std::to_string(part));
  }
}

}  // namespace

fps_status fps_vector_to_host(uint32_t axes, const double vector[3], double out[3],
                              fps_error* error) {
  return convert(to_host, axes, vector, out, error);
}

fps_status fps_vector_from_host(uint32_t axes, const double vector[3], double out[3],
                                fps_error* error) {
  return convert(from_host, axes, vector, out, error);
}

fps_status fps_world_transform(const fps_world* world, const fps_actor* actor, size_t actor_size,
                               uint32_t part, uint32_t axes, fps_transform* out, size_t size,
                               fps_error* error) {
  return guarded(error, [&] {
    const fps_actor given = read_options(&required(actor, "actor"), actor_size);
    Output(out, size).set(0, transform_of(world_of(world).sim(), given, part, checked_axes(axes)));
  });
}
