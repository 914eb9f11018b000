// Which part of a body can be seen.
#pragma once

#include "runtime/sim/core/sim_view.hpp"

namespace fpssim {

// Where that part is, for somebody who looks from `eye`.
Vec3 point_on(const SimView& sim, uint32_t target, BodyPart part, Vec3 eye);

// The first part of the target that no cover and no other actor hides from the actor's eye.
std::optional<BodyPart> visible_part(const SimView& sim, uint32_t slot, uint32_t target,
                                     uint32_t mask);
// Whether there is a part that no cover hides. Actors hide nothing.
bool is_partly_uncovered(const SimView& sim, Vec3 eye, uint32_t target, uint32_t mask);

// Whether, besides, its middle is within the range and the horizontal angle.
bool is_in_view(const SimView& sim, uint32_t slot, uint32_t target, const Looking& looking);

}  // namespace fpssim
