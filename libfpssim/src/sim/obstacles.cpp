#include "sim/obstacles.hpp"

#include "sim/shapes.hpp"

namespace fpssim {

Obstacles obstacles_for(const Sim& sim, uint32_t slot, const Bounds& box, WithActors with_actors) {
  std::vector<MovingSolid>& solids = sim.scratch.solids;
  solids.clear();
  if (with_actors == WithActors::yes) {
    for (const uint32_t other : sim.actors_in(box)) {
      const BodyParams& body = sim.params(other).body;
      if (other == slot || !body.solid) continue;
      const Actor& actor = sim.actor(other);
      solids.push_back(
          {capsule_solid(body_of(sim, other)), body.layers, {actor.id, 0, actor.motion.velocity}});
    }
  }
  return {&sim.geometry().mesh, {}, solids, sim.geometry().slop()};
}

}  // namespace fpssim
