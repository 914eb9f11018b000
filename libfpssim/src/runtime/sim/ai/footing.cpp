
#include "runtime/sim/ai/footing.hpp"

#include "runtime/sim/ai/edges.hpp"
#include "runtime/sim/ai/rows.hpp"
#include "runtime/sim/ai/traveller.hpp"
#include "runtime/sim/space/navmeshes.hpp"

namespace fpssim {
namespace {

float bearable_cost(const SimView& sim, uint32_t slot) {
  return 1 + static_cast<float>(sim.route(slot).setbacks);
}

bool would_coast_into_harm(const SimView& sim, uint32_t slot, const Leg& leg, Vec3 way) {
  if (sim.objects().zones.empty()) return false;
  const float ahead = coasting_distance(sim, slot, way);
  const float cost = cost_of_step(sim, slot, way * ahead);
  if (cost <= bearable_cost(sim, slot)) return false;
  // A route that crosses a hazard has weighed it already.
  return cost == unlimited || sim.route(slot).crosses_hazard == 0 || dot(way, leg.direction) < 0.7F;
}

bool is_perilous(const SimView& sim, uint32_t slot, const Leg& leg, Vec3 way) {
  return would_coast_off_edge(sim, slot, way) || would_coast_into_harm(sim, slot, leg, way);
}

// Whether its speed carries it anywhere but along the leg.
bool is_drifting(const SimView& sim, uint32_t slot, const Leg& leg) {
  const Vec3 velocity = horizontal(sim.actor(slot).motion.velocity);
  const float along = dot(velocity, leg.direction);
  return along * std::fabs(along) < square(0.95F) * length_squared(velocity) ||
         (has_strayed(sim, slot) && velocity != Vec3{});
}

// The way back, for a body that hangs on the rim of a drop.
std::optional<Vec3> way_off_rim(const SimView& sim, uint32_t slot) {
  const Motion& motion = sim.actor(slot).motion;
  const Navmesh* navmesh = navmesh_of(sim, slot);
  if (navmesh == nullptr || motion.grounded == 0 || has_floor_at(sim, slot, {}))
    return std::nullopt;
  const std::optional<NavPoint> spot = navmesh->locate(navmesh->to_cells(motion.position));
  if (!spot) return std::nullopt;
  const Vec3 way = horizontal(navmesh->from_cells(spot->point) - motion.position);
  // The navmesh itself may span a narrow gap.
  if (length(way) < 0.5F * sim.params(slot).body.radius) return std::nullopt;
  return normalized(way);
}

}  // namespace

void note_straying(const Sim& sim, uint32_t slot) {
  // Long enough to lose the speed that it has gained sideways.
  ai::route(sim, slot).strays_until = sim.now() + sim.ticks(0.4) + 1;
}

bool is_safe_step(const SimView& sim, uint32_t slot, Vec3 offset) {
  return has_floor_at(sim, slot, offset) &&
         cost_of_step(sim, slot, offset) <= bearable_cost(sim, slot);
}

std::optional<Vec3> brake_at_edge(const SimView& sim, uint32_t slot, const Leg& leg) {
  if (!is_drifting(sim, slot, leg)) return std::nullopt;
  const Vec3 velocity = horizontal(sim.actor(slot).motion.velocity);
  const Vec3 way = normalized(velocity, leg.direction);
  if (!is_perilous(sim, slot, leg, way)) return std::nullopt;
  // At speed, damping stops a walker sooner than stepping back would.
  if (is_on_foot(sim.params(slot).movement.mode) && length(velocity) > 1) return Vec3{};
  return way_off_rim(sim, slot).value_or(-way);
}

Vec3 safe_part_of(const SimView& sim, uint32_t slot, const Leg& leg, Vec3 move) {
  const Vec3 way = normalized(move);
  if (way == Vec3{} || !is_perilous(sim, slot, leg, way)) return move;
  if (const std::optional<Vec3> back = way_off_rim(sim, slot)) return *back;
  for (const float angle : {25.0F, -25.0F, 50.0F, -50.0F, 75.0F, -75.0F}) {
    const SinCos turn = sin_cos(angle);
    if (!is_perilous(sim, slot, leg, rotated(way, turn))) return rotated(move, turn) * turn.cos;
  }
  return {};
}

}  // namespace fpssim
