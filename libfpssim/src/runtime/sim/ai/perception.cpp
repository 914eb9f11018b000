

#include "runtime/sim/ai/perception.hpp"

#include <algorithm>

#include "runtime/sim/ai/rows.hpp"
#include "runtime/sim/space/sight.hpp"

namespace fpssim {
namespace {

constexpr size_t few_enemies = 16;

bool is_farther(const Candidate& a, const Candidate& b) {
  return a.distance_squared != b.distance_squared ? a.distance_squared > b.distance_squared
                                                  : a.id > b.id;
}

std::optional<BodyPart> part_in_view(const SimView& sim, uint32_t slot, const Candidate& other) {
  const BrainParams& brain = sim.params(slot).brain;
  if (other.distance_squared > square(brain.sight_range)) return std::nullopt;
  if (brain.field_of_view < 360) {
    const Actor& actor = sim.actor(slot);
    const Vec3 offset = horizontal(sim.actor(other.slot).motion.position - actor.motion.position);
    const float ahead = dot(offset, forward_axis(sin_cos(actor.yaw)));
    if (ahead < length(offset) * (sin_cos(0.5F * brain.field_of_view).cos - 1e-6F))
      return std::nullopt;
  }
  return visible_part(sim, slot, other.slot, brain.sight_mask);
}

// Tries enemies from the nearest outward, in rings, so that a crowd costs what is near.
class Search {
 public:
  Search(const SimView& sim, uint32_t slot) : sim_(sim), slot_(slot), self_(sim.actor(slot)) {}

  uint32_t nearest = no_slot;
  uint32_t seen = no_slot;
  BodyPart seen_part = BodyPart::middle;

  void run() {
    const Scratch& scratch = sim_.scratch;
    const bool in_majority = self_.team == scratch.majority_team;
    const std::span<const uint32_t> pool =
        in_majority ? std::span<const uint32_t>(scratch.minority) : scratch.living;
    const ActorGrid& grid = in_majority ? scratch.minority_grid : scratch.grid;
    if (pool.size() == 1 && in_majority) return try_only(pool[0]);
    if (pool.size() > few_enemies && grid.active() && search_rings(grid, pool.size())) return;
    begin_ring(unlimited);
    for (const uint32_t other : pool) consider(other);
    finish_ring();
  }

 private:
  void try_only(uint32_t slot) {
    const Actor& other = sim_.actor(slot);
    nearest = slot;
    look_for({length_squared(other.motion.position - self_.motion.position), other.id, slot});
  }

  void look_for(const Candidate& other) {
    const std::optional<BodyPart> part = part_in_view(sim_, slot_, other);
    if (!part) return;
    seen = other.slot;
    seen_part = *part;
  }

  // Returns false once a ring has more cells than the pool has actors.
  bool search_rings(const ActorGrid& grid, size_t pool_size) {
    const float cell = grid.cell_size();
    const Vec3 feet = self_.motion.position;
    for (float radius = 0.5F * cell; square(2 * radius / cell + 2) < static_cast<float>(pool_size);
         radius *= 2) {
      begin_ring(radius);
      // A little wider, so that rounding loses nobody on the ring's edge.
      grid.for_each(grown(Bounds{feet, feet}, 1.01F * radius),
                    [&](uint32_t other) { consider(other); });
      if (finish_ring()) return true;
    }
    return false;
  }

  void begin_ring(float radius) {
    inner_ = outer_;
    outer_ = square(radius);
    nearest_blind_ = {outer_, no_slot, no_slot};
    sim_.scratch.candidates.clear();
  }

  void consider(uint32_t slot) {
    const Actor& other = sim_.actor(slot);
    if (other.team == self_.team) return;
    const Candidate candidate{length_squared(other.motion.position - self_.motion.position),
                              other.id, slot};
    if (candidate.distance_squared <= inner_ || candidate.distance_squared > outer_) return;
    if (candidate.distance_squared <= sight_) {
      sim_.scratch.candidates.push_back(candidate);
    } else if (is_farther(nearest_blind_, candidate)) {
      nearest_blind_ = candidate;
    }
  }

  // Returns whether the search is over.
  bool finish_ring() {
    BoundedList<Candidate>& heap = sim_.scratch.candidates;
    std::make_heap(heap.begin(), heap.end(), is_farther);
    if (nearest == no_slot) nearest = heap.empty() ? nearest_blind_.slot : heap.front().slot;
    for (; !heap.empty() && seen == no_slot; heap.pop_back()) {
      std::pop_heap(heap.begin(), heap.end(), is_farther);
      look_for(heap.back());
    }
    return seen != no_slot || (nearest != no_slot && outer_ >= sight_);
  }

  const SimView& sim_;
  uint32_t slot_;
  const Actor& self_;
  // Squared distances.
  float sight_ = square(sim_.params(slot_).brain.sight_range);
  float inner_ = -1;
  float outer_ = -1;
  Candidate nearest_blind_{};
};

// In cells that hold about one each, however thinly they are spread among the majority.
void index_minority(const SimView& sim) {
  ActorGrid& grid = sim.scratch.minority_grid;
  const std::span<const uint32_t> minority = sim.scratch.minority;
  if (minority.size() <= few_enemies) return grid.deactivate();
  Bounds bounds;
  for (const uint32_t slot : minority) bounds = merged(bounds, sim.actor(slot).motion.position);
  const float area = extent(bounds).x * extent(bounds).y;
  grid.activate(0, max(std::sqrt(area / static_cast<float>(minority.size())), 2));
  for (const uint32_t slot : minority) grid.add(slot, sim.actor(slot).motion.position, 0);
}

}  // namespace

void find_minority(const SimView& sim) {
  Scratch& scratch = sim.scratch;
  // A running vote finds the majority if there is one; any other answer is merely slower.
  int32_t lead = 0;
  for (const uint32_t slot : scratch.living) {
    if (lead == 0) scratch.majority_team = sim.actor(slot).team;
    lead += sim.actor(slot).team == scratch.majority_team ? 1 : -1;
  }
  scratch.minority.clear();
  for (const uint32_t slot : scratch.living) {
    if (sim.actor(slot).team != scratch.majority_team) scratch.minority.push_back(slot);
  }
  index_minority(sim);
}

void stop_looking(const Sim& sim, uint32_t slot) {
  Brain& brain = ai::brain(sim, slot);
  brain.target = 0;
  brain.visible = 0;
  brain.look_at = 0;
}

uint32_t perceive(const Sim& sim, uint32_t slot) {
  Brain& brain = ai::brain(sim, slot);
  if (sim.now() < brain.look_at) {
    const uint32_t target = sim.slot_of(brain.target);
    if (target == no_slot ? brain.target == 0 : sim.actor(target).alive()) return target;
  }
  if (const Ticks interval = sim.params(slot).brain.look_interval; interval > 1) {
    // The first wait is random, so that no actor always looks just before another.
    brain.look_at =
        sim.now() +
        (brain.look_at != 0
             ? interval
             : 1 + sim.random(Stream::look, sim.actor(slot).id, sim.now()).below(interval));
  }
  Search search(sim, slot);
  search.run();
  const uint32_t target = search.seen != no_slot ? search.seen : search.nearest;
  brain.target = target == no_slot ? 0 : sim.actor(target).id;
  brain.visible = search.seen != no_slot ? 1 : 0;
  if (brain.visible != 0) {
    brain.has_seen = 1;
    brain.seen_at = sim.now();
    brain.seen_part = search.seen_part;
    brain.last_seen = sim.actor(target).motion.position;
  }
  return target;
}

}  // namespace fpssim
