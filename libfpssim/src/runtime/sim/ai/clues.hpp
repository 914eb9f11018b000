// What a brain knows of enemies: what it has seen or heard, and what its allies see.
#pragma once

#include "runtime/sim/ai/brain_context.hpp"

namespace fpssim {

// Before any brain thinks.
void find_spotters_and_listeners(const SimView& sim);
// Tells brains of the tick's noises, and reports those that an enemy hears.
void hear_noises(const Sim& sim);

// Where a dead bot last saw its killer, if it died fighting that enemy.
std::optional<Vec3> killer_place(const SimView& sim, uint32_t slot);
void give_clue(const Sim& sim, uint32_t slot, Vec3 place);

// On the last tick.
bool has_just_heard(const BrainContext& context);
bool does_an_ally_see(const BrainContext& context);
// Notes the nearest enemy that an ally sees.
void listen_to_allies(const BrainContext& context);

// Where an enemy was, and when.
struct Clue {
  Vec3 place;
  uint32_t tick = 0;
};

// Of all that it has seen, heard or been told in this life.
std::optional<Clue> latest_clue(const BrainContext& context);
// The same, if it is no older than this.
std::optional<Clue> recent_clue(const BrainContext& context, Ticks age);
// Where the part of the target that it last saw was.
Vec3 last_seen_point(const BrainContext& context, Vec3 eye);

}  // namespace fpssim
