
#include "runtime/sim/combat/projectiles.hpp"

#include "runtime/sim/bodies/actor_moves.hpp"
#include "runtime/sim/combat/bouncing.hpp"
#include "runtime/sim/combat/damage.hpp"
#include "runtime/sim/combat/rows.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/trace.hpp"

namespace fpssim {
namespace {

// One that only flies until it hits needs nothing but its own row.
bool is_plain(const WeaponParams& weapon) {
  return weapon.bounce == 0 && weapon.fuse == never && weapon.falloff == Vec3{} &&
         weapon.pierce == 0 && weapon.lift == 0 && weapon.splash_share == 1;
}

constexpr WeaponParams plain_weapon{.splash_share = 1, .fuse = never};

// With what was changed at run time, for as long as the shooter has the weapon.
WeaponParams weapon_of(const SimView& sim, const Projectile& projectile) {
  const std::span<const WeaponParams> named = weapons_named(sim.model, projectile.weapon);
  if (projectile.variant > named.size()) return plain_weapon;
  const WeaponParams& weapon = named[projectile.variant - 1];
  const uint32_t slot = sim.slot_of(projectile.attack.attacker);
  if (slot == no_slot || !(sim.has_changed_params(slot) || sim.scratch.has_shared_draws))
    return weapon;
  const std::span<const Weapon> carried = sim.state.rows_of<Weapon>(slot);
  for (uint32_t index = 0; index < carried.size() && carried[index].carried != 0; ++index) {
    if (sim.unchanged_weapon(slot, index) == weapon) return sim.weapon_params(slot, index);
  }
  return weapon;
}

// One projectile on one tick.
struct Flying {
  const Sim& sim;
  Projectile& it;
  const WeaponParams& weapon;
  // Bodies that it has passed through are still round it for a while.
  Filter filter{it.attack.mask, it.attack.attacker, RayKind::flight,
                it.pierced != 0 ? Passed{0, UINT32_MAX} : Passed{}};

  // `distance` is how far it has come on this tick.
  Impact impact(float distance) const {
    const auto age =
        static_cast<float>(flight_time(weapon) - (int64_t{it.ends_at} - sim.now()) - 1);
    Impact made{it.attack, {it.weapon, it.id, 0, weapon.lift}, weapon.splash_share};
    made.attack.damage *= falloff_at(weapon, age * sim.model.dt * weapon.speed + distance);
    return made;
  }

  // `ago` is the share of the tick that was left. Returns whether it is spent.
  bool hit(const TraceHit& strike, float ago) {
    Impact made = impact(strike.distance);
    if (strike.slot != no_slot) {
      const float rise = sim.scratch.actor_ticks[strike.slot].moved.z * ago;
      made.details.part = hit_zone_at(sim, strike.slot, strike.point.z + rise);
    }
    const bool goes_on = strike.slot != no_slot && it.pierced < weapon.pierce;
    if (goes_on) {
      ++it.pierced;
      filter.passed = {strike.distance, sim.actor(strike.slot).id};
      made.attack.splash_radius = 0;
    }
    land_shot(sim, made, strike, strike.direction);
    return !goes_on;
  }

  // Each of these returns whether it is spent.
  bool fly() {
    const float dt = sim.model.dt;
    const Vec3 fall = vertical(-it.gravity * dt);
    const Vec3 move = (it.velocity + fall * 0.5F) * dt;
    const Ray ray{it.position, normalized(move, unit_z), length(move)};
    while (const auto strike = trace(sim, ray, filter)) {
      if (hit(*strike, 1 - strike->distance / max(ray.length, 1e-9F))) return true;
    }
    // Rounding must not carry it through a surface that the ray stopped just short of.
    const Vec3 end = it.position + move;
    const float margin = 4 * sim.geometry().slop;
    const Ray last_bit{end - ray.direction * min(margin, ray.length), ray.direction,
                       min(margin, ray.length) + margin};
    if (const auto strike = trace_cover(sim, last_bit, it.attack.mask)) return hit(*strike, 0);
    it.position = end;
    it.velocity += fall;
    return false;
  }

  bool bounce() {
    while (const auto strike = bounce_along(sim, it, weapon.bounce, filter)) {
      if (hit(*strike, 0)) return true;
    }
    return false;
  }

  bool advance() {
    if (weapon.bounce > 0 ? bounce() : fly()) return true;
    if (sim.now() < it.ends_at) return false;
    if (weapon.fuse != never)
      burst(sim, impact(weapon.speed * sim.model.dt), it.position,
            normalized(-it.velocity, unit_z));
    return true;
  }
};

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
  combat::projectiles(sim).remove_if([&](Projectile& projectile) {
    if (projectile.variant == 0) return Flying{sim, projectile, plain_weapon}.advance();
    const WeaponParams weapon = weapon_of(sim, projectile);
    return Flying{sim, projectile, weapon}.advance();
  });
}

void launch(const Sim& sim, uint32_t slot, const WeaponParams& weapon, const Attack& attack,
            Vec3 position, Vec3 direction) {
  uint16_t variant = 0;
  if (!is_plain(weapon)) {
    const std::span<const WeaponParams> named = weapons_named(sim.model, weapon.name);
    const auto own = std::ranges::find(named, sim.unchanged_weapon(slot, sim.actor(slot).weapon));
    variant = static_cast<uint16_t>(own - named.begin() + 1);
  }
  combat::projectiles(sim).push({position, direction * weapon.speed, weapon.gravity,
                                 sim.now() + flight_time(weapon), ++combat::last_projectile(sim),
                                 weapon.name, variant, 0, attack});
}

void clear_projectiles(const Sim& sim) {
  combat::projectiles(sim).remove_if([](const Projectile&) { return true; });
}

}  // namespace fpssim
