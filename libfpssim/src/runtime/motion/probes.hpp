// Uses of the controller's passes outside an actor's own move.
#pragma once

#include "runtime/memory/sink.hpp"
#include "runtime/motion/mover.hpp"
#include "runtime/schema/motion_state.hpp"

namespace fpssim {

// Moves a body along with what it stands on, as far as the obstacles let it.
void carry_body(const ActorParams& params, Motion& motion, Vec3 move, const Obstacles& obstacles,
                MotionScratch& scratch);

// Moves a body out of something that came into it, by at most `limit`. False if it cannot go.
bool shove_body(const ActorParams& params, Motion& motion, float limit, const Obstacles& obstacles,
                MotionScratch& scratch);

struct Touch {
  float distance = 0;
  Vec3 point;
  Vec3 normal;
  Owner owner;
  uint32_t layers = 0;
};

// The first thing that the capsule meets. One that starts inside something meets it at once.
std::optional<Touch> sweep_capsule(const Capsule& capsule, Vec3 move, uint32_t mask,
                                   const Obstacles& obstacles, MotionScratch& scratch);

enum class Pass { up, side, down };

struct PassContact {
  Pass pass;
  Vec3 point;
  Vec3 normal;
};

// What each of a step's three passes meets from where the body is.
void pass_contacts(const ActorParams& params, const Motion& motion, const Obstacles& obstacles,
                   MotionScratch& scratch, Sink<PassContact> found);

}  // namespace fpssim
