// The rows that this folder writes. No other includes this file.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim::bodies {

inline ActorBody& body(const Sim& sim, uint32_t slot) { return sim.writable(sim.actor(slot)); }
inline Motion& motion(const Sim& sim, uint32_t slot) { return body(sim, slot).motion; }
inline Prop& prop(const Sim& sim, uint32_t index) { return sim.writable().rows<Prop>()[index]; }
inline Platform& platform(const Sim& sim, uint32_t index) {
  return sim.writable().rows<Platform>()[index];
}
inline std::span<PastPose> past_poses(const Sim& sim, uint32_t slot) {
  return sim.writable().rows_of<PastPose>(slot);
}
// By slot; empty if nobody is animated.
inline std::span<Animation> animations(const Sim& sim) { return sim.writable().rows<Animation>(); }

}  // namespace fpssim::bodies
