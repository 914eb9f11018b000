
#include "runtime/sim/combat/projectiles.hpp"

#include "runtime/sim/bodies/actor_moves.hpp"
#include "runtime/sim/combat/damage.hpp"
#include "runtime/sim/combat/rows.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/trace.hpp"

namespace fpssim {
namespace {

// Returns whether it is spent.
bool advance(const Sim& sim, Projectile& projectile) {
  const float dt = sim.model.dt;
  const Vec3 fall = vertical(-projectile.gravity * dt);
  const Vec3 move = (projectile.velocity + fall * 0.5F) * dt;
  const Ray ray{projectile.position, normalized(move, unit_z), length(move)};
  const Attack& attack = projectile.attack;
  if (const auto strike = trace(sim, ray, {attack.mask, attack.attacker, RayKind::flight})) {
    land_shot(sim, attack, *strike, ray.direction);
    return true;
  }
  // Rounding must not carry it through a surface that the ray stopped just short of.
  const Vec3 end = projectile.position + move;
  const float margin = 4 * sim.geometry().slop;
  const Ray last_bit{end - ray.direction * min(margin, ray.length), ray.direction,
                     min(margin, ray.length) + margin};
  if (const auto strike = trace_cover(sim, last_bit, attack.mask)) {
    land_shot(sim, attack, *strike, ray.direction);
    return true;
  }
  projectile.position = end;
  projectile.velocity += fall;
  return sim.now() >= projectile.ends_at;
}

float longest_move(const SimView& sim) {
  float longest = longest_actor_move(sim);
  for (uint32_t index = 0; index < sim.model.objects.props.size(); ++index)
    longest = max(longest, length(prop_move(sim, index)));
  for (const Platform& platform : sim.state.rows<Platform>())
    longest = max(longest, length(platform.velocity) * sim.model.dt);
  return longest;
}

}  // namespace

void note_prop_starts(const SimView& sim) {
  if (sim.game().projectile_count == 0) return;
  for (uint32_t index = 0; index < sim.model.objects.props.size(); ++index)
    sim.scratch.prop_starts[index] = prop_at(sim, index).position;
}

void advance_projectiles(const Sim& sim) {
  if (sim.game().projectile_count == 0) return;
  sim.scratch.longest_move = longest_move(sim);
  combat::projectiles(sim).remove_if(
      [&](Projectile& projectile) { return advance(sim, projectile); });
}

void clear_projectiles(const Sim& sim) {
  combat::projectiles(sim).remove_if([](const Projectile&) { return true; });
}

}  // namespace fpssim
