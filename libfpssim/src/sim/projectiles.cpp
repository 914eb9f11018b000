#include "sim/projectiles.hpp"

#include "sim/damage.hpp"

namespace fpssim {
namespace {

// Returns whether it is spent.
bool advance(const Sim& sim, Projectile& projectile) {
  const float dt = sim.model.dt;
  const Vec3 fall = vertical(-projectile.gravity * dt);
  const Vec3 move = (projectile.velocity + fall * 0.5F) * dt;
  const Ray ray{projectile.position, normalized(move, unit_z), length(move)};
  const Attack& attack = projectile.attack;
  if (const auto strike = trace(sim, ray, {attack.mask, attack.attacker, true})) {
    land_shot(sim, attack, *strike, ray.direction);
    return true;
  }
  // Rounding must not carry it through a surface that the ray stopped just short of.
  const Vec3 end = projectile.position + move;
  const float margin = 4 * sim.geometry().slop;
  const Ray last_bit{end - ray.direction * min(margin, ray.length), ray.direction,
                     min(margin, ray.length) + margin};
  if (is_covered(sim, last_bit, attack.mask)) {
    if (const auto strike = trace(sim, last_bit, {attack.mask, attack.attacker}))
      land_shot(sim, attack, *strike, ray.direction);
    return true;
  }
  projectile.position = end;
  projectile.velocity += fall;
  return sim.now() >= projectile.ends_at;
}

}  // namespace

void advance_projectiles(const Sim& sim) {
  if (sim.game().projectile_count == 0) return;
  float& longest = sim.scratch.longest_move = 0;
  for (const uint32_t slot : sim.scratch.living)
    longest = max(longest, length(sim.scratch.turns[slot].moved));
  sim.game().projectile_count = remove_rows(
      sim.state.projectiles(), [&](Projectile& projectile) { return advance(sim, projectile); });
}

}  // namespace fpssim
