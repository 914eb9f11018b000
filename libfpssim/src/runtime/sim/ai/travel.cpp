
#include "runtime/sim/ai/travel.hpp"

#include "runtime/sim/space/navmeshes.hpp"

namespace fpssim {

Intent travel(const BrainContext& context, const Destination& destination) {
  const Heading heading = head_for(context.sim, context.slot, destination);
  context.brain().arrived = heading.arrived ? 1 : 0;
  return {.look = heading.facing, .move = heading.move, .jump = heading.jump};
}

Vec3 random_goal(const BrainContext& context, Random& random) {
  const Navmesh* navmesh = navmesh_of(context.sim, context.slot);
  const std::optional<Vec3> point =
      navmesh != nullptr ? navmesh->random_point(random, context.feet()) : std::nullopt;
  return point ? *point : context.actor().home + forward_axis(sin_cos(360 * random.unit())) * 5;
}

}  // namespace fpssim
