// The rows that this folder writes. No other includes this file.
#pragma once

#include "runtime/sim/core/sim.hpp"

namespace fpssim::combat {

inline ActorCombat& actor(const Sim& sim, uint32_t slot) { return sim.writable(sim.actor(slot)); }
inline std::span<Weapon> weapons(const Sim& sim, uint32_t slot) {
  return sim.writable().rows_of<Weapon>(slot);
}
inline std::span<SpareAmmo> spare_ammo(const Sim& sim, uint32_t slot) {
  return sim.writable().rows_of<SpareAmmo>(slot);
}
inline std::span<PowerUp> power_ups(const Sim& sim, uint32_t slot) {
  return sim.writable().rows_of<PowerUp>(slot);
}
inline uint32_t& last_projectile(const Sim& sim) { return sim.writable().game().last_projectile; }
inline RowList<Projectile> projectiles(const Sim& sim) {
  return {sim.writable().rows<Projectile>(), sim.writable().game().projectile_count};
}
inline RowList<Effect> effects(const Sim& sim) {
  return {sim.writable().rows<Effect>(), sim.writable().game().effect_count};
}

}  // namespace fpssim::combat
