
#include "runtime/sim/space/obstacles.hpp"

#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

bool rides_on(const SimView& sim, uint32_t ground, uint32_t carrier) {
  const Objects& objects = sim.model.objects;
  for (size_t depth = 0;
       ground != carrier && objects.is_prop(ground) && depth < objects.props.size(); ++depth) {
    ground = prop_at(sim, ground - 1).ground;
  }
  return ground == carrier;
}

}  // namespace

Obstacles obstacles_for(const SimView& sim, uint32_t slot, const Bounds& box,
                        WithActors with_actors, uint32_t carrier) {
  BoundedList<MovingSolid>& solids = sim.scratch.solids;
  BoundedList<MovingMesh>& meshes = sim.scratch.meshes;
  solids.clear();
  meshes.clear();
  const auto is_carried = [&](uint32_t ground) {
    return carrier != 0 && rides_on(sim, ground, carrier);
  };
  if (with_actors == WithActors::yes) {
    for (const uint32_t other : actors_in(sim, box)) {
      const BodyParams& body = sim.params(other).body;
      const Actor& actor = sim.actor(other);
      if (other == slot || !body.solid || is_carried(actor.motion.ground)) continue;
      solids.push_back(
          {capsule_solid(body_of(sim, other)), body.layers, {actor.id, 0, actor.motion.velocity}});
    }
  }
  for_each_prop(sim, box, all_layers, [&](uint32_t index) {
    const PropSpec& prop = sim.model.objects.props[index];
    if (is_carried(prop.id)) return;
    solids.push_back(
        {prop_solid(sim, index), prop.params.layers, {0, prop.id, object_velocity(sim, prop.id)}});
  });
  for_each_platform(sim, box, [&](const MovingMesh& moving) {
    if (moving.owner.object != carrier) meshes.push_back(moving);
  });
  return {&sim.geometry().mesh, meshes, solids, sim.geometry().slop};
}

}  // namespace fpssim
