
#include "runtime/sim/space/prop_loads.hpp"

#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/objects.hpp"

namespace fpssim {

// A prop is always above the one that it lies on.
float laden_mass(const SimView& sim, uint32_t index) {
  float mass = sim.model.objects.props[index].params.mass;
  const Bounds near = grown(bounds_of(prop_solid(sim, index)), 0.01F);
  for (const uint32_t slot : actors_in(sim, near)) {
    if (sim.actor(slot).motion.ground == index + 1) mass += sim.params(slot).body.mass;
  }
  for_each_prop(sim, near, all_layers, [&](uint32_t other) {
    const Prop& rider = prop_at(sim, other);
    if (rider.ground == index + 1 && rider.position.z > prop_at(sim, index).position.z)
      mass += laden_mass(sim, other);
  });
  return mass;
}

}  // namespace fpssim
