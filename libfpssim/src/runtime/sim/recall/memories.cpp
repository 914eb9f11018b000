#include "runtime/sim/recall/memories.hpp"

#include <algorithm>

#include "runtime/sim/recall/rows.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/explored.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/sight.hpp"

namespace fpssim {
namespace {

void remember_sound(const Sim& sim, uint32_t slot, const Noise& noise) {
  const Actor& actor = sim.actor(slot);
  const float loudness = 1 - distance(noise.position, actor.motion.position) / noise.range;
  if (loudness <= 0 || actor.id == noise.maker) return;
  const std::span<Sound> sounds = recall::sounds(sim, slot);
  const auto replaced = std::find_if(sounds.begin(), sounds.end() - 1, [&](const Sound& sound) {
    return sound.maker == noise.maker && sound.kind == noise.kind;
  });
  std::copy_backward(sounds.begin(), replaced, replaced + 1);
  sounds[0] = {sim.now(), noise.maker, noise.position,
               loudness,  noise.kind,  actor.team != noise.team};
}

// Along level rays from the eye, within 45 degrees of where it faces.
void look_around(const Sim& sim, uint32_t slot, const ExploredGrid& grid) {
  constexpr int32_t rays_each_side = 64;
  const std::span<Explored> lines = recall::explored(sim, slot);
  const Vec3 eye = eye_of(sim, slot);
  const SinCos yaw = sin_cos(sim.actor(slot).yaw);
  const float stride = 0.7F * grid.cell_size();
  for (int32_t i = -rays_each_side; i <= rays_each_side; ++i) {
    const Vec3 way = rotated(normalized({rays_each_side, static_cast<float>(i), 0}), yaw);
    const Ray ray{eye, way, 1.5F * Explored::side * grid.cell_size()};
    const std::optional<TraceHit> hit = trace_cover(sim, ray, all_layers);
    // One step more takes in the wall itself.
    const auto steps = static_cast<int32_t>((hit ? hit->distance : ray.length) / stride) + 1;
    for (int32_t step = 0; step <= steps; ++step) {
      if (const auto cell = grid.cell_at(ray.at(static_cast<float>(step) * stride)))
        lines[cell->line].cells[cell->word] |= cell->bit;
    }
  }
}

}  // namespace

void remember_sounds(const Sim& sim) {
  if (sim.model.capacity.sounds == 0) return;
  for (const Noise& noise : sim.scratch.noises) {
    for_each_near(sim, grown(Bounds{noise.position, noise.position}, noise.range),
                  [&](uint32_t slot) { remember_sound(sim, slot, noise); });
  }
}

void forget_sounds(const Sim& sim, uint32_t slot) {
  std::ranges::fill(recall::sounds(sim, slot), Sound{});
}

void explore(const Sim& sim) {
  if (sim.model.capacity.maps == 0 || sim.now() % 4 != 0) return;
  const ExploredGrid grid(sim);
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (sim.actor(slot).alive() && sim.actor(slot).seat != 0) look_around(sim, slot, grid);
  }
}

void gather_sightings(const Sim& sim) {
  if (!sim.model.looking || sim.now() % Sighting::interval != 0) return;
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    const uint32_t player = sim.actor(slot).seat - 1;
    if (!sim.actor(slot).alive() || player >= static_cast<uint32_t>(sim.model.capacity.players))
      continue;
    for (uint32_t other = 0; other < sim.slot_count(); ++other) {
      const Actor& actor = sim.actor(other);
      if (actor.alive() && actor.team != sim.actor(slot).team &&
          is_in_view(sim, slot, other, *sim.model.looking))
        recall::sightings(sim, player)[other] = {actor.id, sim.now(), middle_of(sim, other)};
    }
  }
}

void forget_sightings_of(const Sim& sim, uint32_t slot) {
  for (int32_t player = 0; sim.model.looking && player < sim.model.capacity.players; ++player)
    recall::sightings(sim, player)[slot] = {};
}

void forget_places(const Sim& sim, uint32_t slot) {
  std::ranges::fill(recall::explored(sim, slot), Explored{});
}

}  // namespace fpssim
