#include "model/model.hpp"

#include "math/functions.hpp"

namespace fpssim {

const Profile& first_profile(const Model& model) {
  return model
      .profiles[model.actors.empty() ? model.archetypes.at("player") : model.actors[0].profile];
}

NavBody nav_body(const ActorParams& params) {
  const float z = params.slopes.stand;
  return {params.body.radius, params.body.height, step_limit(params.movement),
          atan2_degrees(std::sqrt(1 - square(z)), z), params.body.collision_mask};
}

}  // namespace fpssim
