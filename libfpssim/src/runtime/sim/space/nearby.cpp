
#include "runtime/sim/space/nearby.hpp"

#include <algorithm>

#include "runtime/math/sorting.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

constexpr size_t few_actors = 24;

float widest_radius(const SimView& sim) {
  return max(sim.model.widest_radius,
             sim.game().override_count != 0 ? sim.scratch.widest_overridden : 0);
}

}  // namespace

void index_actors(const SimView& sim, size_t expected_count) {
  if (expected_count <= few_actors && sim.slot_count() <= 4 * few_actors)
    return sim.scratch.grid.deactivate();
  float reach = sim.model.widest_reach;
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).is_in_play() || sim.actor(slot).has_overrides != 0)
      reach = max(reach, sideways_reach(sim.params(slot).body));
  }
  sim.scratch.grid.activate(reach, max(2.5F, 2 * reach));
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).alive())
      sim.scratch.grid.add(slot, sim.actor(slot).motion.position,
                           sideways_reach(sim.params(slot).body));
  }
}

void sort_by_id(const SimView& sim, std::span<uint32_t> slots) {
  const auto id_of = [&](uint32_t slot) { return sim.actor(slot).id; };
  if (!std::ranges::is_sorted(slots, {}, id_of)) sort_distinct(slots, id_of);
}

void measure_free_space(const SimView& sim) {
  if (sim.scratch.grid.active()) return;
  const std::span<const uint32_t> living = sim.scratch.living;
  std::array<float, few_actors> xs;
  std::array<float, few_actors> ys;
  std::array<float, few_actors> least;
  for (size_t i = 0; i < living.size(); ++i) {
    const Vec3& feet = sim.actor(living[i]).motion.position;
    float own = unlimited;
    for (size_t j = 0; j < i; ++j) {
      const float apart = max(std::fabs(xs[j] - feet.x), std::fabs(ys[j] - feet.y));
      least[j] = min(least[j], apart);
      own = min(own, apart);
    }
    xs[i] = feet.x;
    ys[i] = feet.y;
    least[i] = own;
  }
  const float bodies = 2 * widest_radius(sim) + 0.01F;
  for (size_t i = 0; i < living.size(); ++i)
    sim.scratch.actor_ticks[living[i]].free_space = least[i] - bodies;
}

std::span<const uint32_t> actors_in(const SimView& sim, const Bounds& box) {
  BoundedList<uint32_t>& near = sim.scratch.near;
  near.clear();
  const Vec3 middle = centre(box);
  const Vec3 reach = extent(box) * 0.5F + splat(widest_radius(sim) + 0.01F);
  for_each_near(sim, box, [&](uint32_t slot) {
    const Vec3 offset = sim.actor(slot).motion.position - middle;
    if (max(std::fabs(offset.x) - reach.x, std::fabs(offset.y) - reach.y) > 0) return;
    if (overlaps(bounds_of(body_of(sim, slot)), box)) near.push_back(slot);
  });
  if (near.size() > 1) sort_by_id(sim, near);
  return near;
}

}  // namespace fpssim
