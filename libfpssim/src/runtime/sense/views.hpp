// The state as the public structs show it.
#pragma once

#include "runtime/sim/space/cover.hpp"

namespace fpssim {

fps_world_info view_game(const Model& model, const StateView& state);
// Those that hold an actor, in id order, in scratch.near.
std::span<const uint32_t> readable_slots(const SimView& sim);
fps_actor view_actor(const SimView& sim, uint32_t slot);
Pose view_pose(const SimView& sim, uint32_t slot);
fps_projectile view_projectile(const SimView& sim, const Projectile& projectile);
fps_power_up view_power_up(const SimView& sim, uint32_t slot, const PowerUp& power_up);
fps_effect view_effect(const SimView& sim, const Effect& effect);
fps_hit view_hit(const SimView& sim, const TraceHit& strike);
fps_hud view_hud(const SimView& sim, uint32_t slot);

}  // namespace fpssim
