
#include "runtime/sim/ai/clues.hpp"

#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/sight.hpp"

namespace fpssim {
namespace {

// Returns whether it hears the noise. Of those of one tick it remembers the nearest.
bool hear(const Sim& sim, uint32_t slot, const Noise& noise) {
  const Actor& actor = sim.actor(slot);
  if (actor.team == noise.team || sim.profile(slot).machine == nullptr) return false;
  const float away = length_squared(noise.position - actor.motion.position);
  if (away >= square(noise.range * sim.params(slot).brain.hearing)) return false;
  Brain& brain = ai::brain(sim, slot);
  if (brain.heard_at != sim.now() || away < length_squared(brain.clue - actor.motion.position))
    brain.clue = noise.position;
  brain.heard_at = sim.now();
  brain.clue_at = sim.now();
  return true;
}

bool is_ally(const BrainContext& context, uint32_t other) {
  return other != context.slot && context.sim.actor(other).team == context.actor().team;
}

// Those who see an enemy. In a large battle, it listens only to the ones nearby.
std::span<const uint32_t> informants(const BrainContext& context) {
  constexpr size_t very_many = 128;
  constexpr float earshot = 16;  // m
  const SimView& sim = context.sim;
  if (sim.scratch.spotters.size() <= very_many) return sim.scratch.spotters;
  actors_in(sim, grown(Bounds{context.feet(), context.feet()}, earshot));
  sim.scratch.near.remove_if([&](uint32_t other) { return sim.brain(other).visible == 0; });
  return sim.scratch.near;
}

}  // namespace

void find_spotters_and_listeners(const SimView& sim) {
  Scratch& scratch = sim.scratch;
  scratch.spotters.clear();
  scratch.keenest_hearing = 0;
  for (const uint32_t slot : scratch.living) {
    if (sim.brain(slot).visible != 0) scratch.spotters.push_back(slot);
    scratch.keenest_hearing = max(scratch.keenest_hearing, sim.params(slot).brain.hearing);
  }
}

void hear_noises(const Sim& sim) {
  for (const Noise& noise : sim.scratch.noises) {
    const Bounds earshot =
        grown(Bounds{noise.position, noise.position}, noise.range * sim.scratch.keenest_hearing);
    bool is_heard = false;
    for_each_near(sim, earshot, [&](uint32_t slot) { is_heard |= hear(sim, slot, noise); });
    if (is_heard) sim.emit(FPS_EVENT_NOISE, noise.maker, 0, noise.position, {}, noise.range);
  }
}

std::optional<Vec3> killer_place(const SimView& sim, uint32_t slot) {
  if (sim.profile(slot).machine == nullptr) return std::nullopt;
  const Brain& brain = sim.brain(slot);
  if (brain.foe == 0 || brain.foe != sim.actor(slot).attacker) return std::nullopt;
  return brain.last_seen;
}

void give_clue(const Sim& sim, uint32_t slot, Vec3 place) {
  Brain& brain = ai::brain(sim, slot);
  brain.clue = place;
  brain.clue_at = sim.now();
}

bool has_just_heard(const BrainContext& context) {
  const uint32_t heard_at = context.brain().heard_at;
  return heard_at != 0 && heard_at + 1 == context.sim.now();
}

bool does_an_ally_see(const BrainContext& context) {
  return std::ranges::any_of(context.sim.scratch.spotters,
                             [&](uint32_t other) { return is_ally(context, other); });
}

void listen_to_allies(const BrainContext& context) {
  const Brain& brain = context.brain();
  // What it has just heard for itself comes first, unless an ally sees something nearer.
  float nearest = has_just_heard(context) ? distance(brain.clue, context.feet()) : unlimited;
  for (const uint32_t other : informants(context)) {
    if (!is_ally(context, other)) continue;
    const Vec3 place = context.sim.brain(other).last_seen;
    if (distance(place, context.feet()) >= nearest) continue;
    nearest = distance(place, context.feet());
    give_clue(context.sim, context.slot, place);
  }
}

std::optional<Clue> latest_clue(const BrainContext& context) {
  const Brain& brain = context.brain();
  if (context.sees_target() || (brain.has_seen != 0 && brain.seen_at >= brain.clue_at))
    return Clue{brain.last_seen, brain.seen_at};
  if (brain.clue_at == 0) return std::nullopt;
  return Clue{brain.clue, brain.clue_at};
}

std::optional<Clue> recent_clue(const BrainContext& context, Ticks age) {
  const std::optional<Clue> clue = latest_clue(context);
  if (clue && !context.sees_target() && context.sim.now() - clue->tick > static_cast<uint32_t>(age))
    return std::nullopt;
  return clue;
}

Vec3 last_seen_point(const BrainContext& context, Vec3 eye) {
  const Brain& brain = context.brain();
  const uint32_t model = context.target != no_slot ? context.target : context.slot;
  const Vec3 feet = context.sim.actor(model).motion.position;
  // The model is looked at from the side from which the target was, wherever it is now.
  const Vec3 point = point_on(context.sim, model, brain.seen_part, eye + (feet - brain.last_seen));
  return brain.last_seen + (point - feet);
}

}  // namespace fpssim
