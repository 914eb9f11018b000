#include "runtime/sim/space/navmeshes.hpp"

namespace fpssim {
namespace {

const Navmesh* best_navmesh(const SimView& sim, const ActorParams& params) {
  const Navmesh* best = sim.level().navmesh_for(nav_body(params));
  const Gait gait = gait_of(params, sim.rules());
  for (const Navmesh* other : sim.level().navmeshes) {
    if (other->body == best->body && other->gait == gait) return other;
  }
  return best;
}

LinkKinds kinds_for(const Gait& own, const Gait& baked) {
  if (own.speed <= 0) return 0;
  const LinkKinds for_anyone = kind_bit(LinkKind::teleport) | kind_bit(LinkKind::lift) |
                               kind_bit(LinkKind::ladder) | kind_bit(LinkKind::swim);
  if (own.speed < baked.speed || own.acceleration < baked.acceleration ||
      own.air_acceleration < baked.air_acceleration || own.gravity != baked.gravity)
    return for_anyone;
  return own.jump_speed < baked.jump_speed ? all_link_kinds & ~kind_bit(LinkKind::jump)
                                           : all_link_kinds;
}

}  // namespace

const Navmesh* navmesh_of(const SimView& sim, uint32_t slot) {
  const Level& level = sim.level();
  if (level.navmeshes.size() == 1) return level.navmeshes[0];
  const ActorParams& params = sim.params(slot);
  if (sim.has_changed_params(slot)) return best_navmesh(sim, params);
  NavmeshChoice& last = sim.scratch.last_navmesh;
  if (last.params != &params) last = {&params, best_navmesh(sim, params)};
  return last.navmesh;
}

LinkChoice usable_links(const SimView& sim, uint32_t slot, const Navmesh& navmesh) {
  const ActorParams& params = sim.params(slot);
  const Gait own = gait_of(params, sim.rules());
  LinkChoice choice{kinds_for(own, navmesh.gait)};
  const float health = sim.actor(slot).health;
  if (params.health.fall_damage > 0)
    choice.falls = {&params.health, health > 0 ? health : params.health.max, own.gravity,
                    own.jump_speed};
  return choice;
}

}  // namespace fpssim
