// Whom a route is for, and what the things in a level would do for it or to it.
#pragma once

#include "runtime/navigation/route_obstacles.hpp"
#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

struct Traveller {
  const ActorParams& params;
  const Profile& profile;
  int32_t team;
  float health;
  uint32_t slot;  // of the actor that is never in its way

  Capsule body_at(Vec3 feet) const { return {feet, params.body.radius, params.body.height}; }
};

Traveller traveller_of(const SimView& sim, uint32_t slot);
// For a route that names no actor: the scenario's first, unhurt.
Traveller default_traveller(const SimView& sim);

// Whether it is shut, and its own `trigger` or one of the scenario's would open it for this actor.
bool opens_by_use(const SimView& sim, uint32_t slot, uint32_t platform);

// Whether a door would open, or a lift set off, for the traveller if it stood at `feet`.
bool will_move_for(const SimView& sim, const Traveller& traveller, uint32_t platform, Vec3 feet);

// Whether its push beats the prop's friction.
bool can_push(const SimView& sim, const Traveller& traveller, uint32_t prop);

// Whether the prop could slide that way until the traveller had room to pass it.
bool has_room_to_slide(const SimView& sim, const Traveller& traveller, uint32_t prop,
                       Vec3 direction);

// Whether the ladder or water of a link is still as it was baked, and it climbs or swims as well as
// the body that tried the link.
bool can_pass_through(const SimView& sim, const Traveller& traveller, const Link& link);

// Within a second, from this much health. The bake leaves such zones out of the navmesh.
bool is_lethal(const ZoneParams& zone, float health, int32_t tick_rate);

// What a `hurt` zone would do to it at a walk. Nothing if the zone would leave it alone.
std::optional<Harm> harm_of(const SimView& sim, const Traveller& traveller, const ZoneSpec& zone);

// As a distance to walk, what a step by `offset` would bring on an actor from zones that it is not
// in already. It has no limit if the step would kill, launch or teleport it.
float cost_of_step(const SimView& sim, uint32_t slot, Vec3 offset);

}  // namespace fpssim
