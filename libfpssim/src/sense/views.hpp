// The state as the public structs show it.
#pragma once

#include "sim/trace.hpp"

namespace fpssim {

fps_world_info view_game(const Model& model, const Game& game);
// Those that hold an actor, in id order, in scratch.near.
std::span<const uint32_t> readable_slots(const Sim& sim);
fps_actor view_actor(const Sim& sim, uint32_t slot);
Pose view_pose(const Sim& sim, uint32_t slot);
// One for each slot.
std::vector<Pose> view_poses(const Sim& sim);
fps_projectile view_projectile(const Sim& sim, const Projectile& projectile);
fps_effect view_effect(const Sim& sim, const Effect& effect);
fps_hit view_strike(const Sim& sim, const Strike& strike);
fps_hud view_hud(const Sim& sim, uint32_t slot);

}  // namespace fpssim
