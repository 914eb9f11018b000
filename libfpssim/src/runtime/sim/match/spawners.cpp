
#include "runtime/sim/match/spawners.hpp"

#include <algorithm>

#include "runtime/sim/match/lives.hpp"
#include "runtime/sim/match/rows.hpp"
#include "runtime/sim/match/teams.hpp"

namespace fpssim {
namespace {

int64_t wave_size(const SpawnerParams& params, int64_t wave) {
  return std::min<int64_t>(params.count + params.growth * wave, max_actors);
}

SpawnRequest spawn_request_of(const SimView& sim, uint32_t index, uint32_t slot) {
  const SpawnerSpec& spec = sim.model.objects.spawners[index];
  return {slot, sim.game().last_id + 1, spec.profile, sim.model.profiles[spec.profile].team,
          0,    spec.placement};
}

class SpawnerRun {
 public:
  SpawnerRun(const Sim& sim, uint32_t index)
      : sim_(sim),
        index_(index),
        spec_(sim.model.objects.spawners[index]),
        spawner_(match::spawner(sim, index)) {}

  void tick() {
    if (!sim_.is_enabled(spec_)) return;
    if (spawner_.due == 0 && still_to_spawn(sim_, index_) > 0) plan_wave();
    std::optional<CrowdPlacement> crowd;
    if (spawner_.due > 8) crowd.emplace(sim_);
    while (spawner_.due > 0 && spawn_one()) --spawner_.due;
  }

 private:
  int64_t living() const { return sim_.scratch.spawned_in_play[index_]; }

  void plan_wave() {
    const SpawnerParams& params = spec_.params;
    const bool keeps = params.mode == SpawnerMode::keep;
    if (spawner_.wave_at == 0) {
      if (living() >= (keeps ? params.count : 1)) return;
      // The loss came on the tick before.
      spawner_.wave_at = sim_.now() + std::max(params.interval - 1, 0);
    }
    if (sim_.now() < spawner_.wave_at) return;
    int64_t size = keeps ? params.count - living() : wave_size(params, spawner_.waves);
    if (params.total >= 0) size = std::min<int64_t>(size, params.total - int64_t{spawner_.spawned});
    spawner_.due = static_cast<uint32_t>(std::max<int64_t>(size, 0));
    ++spawner_.waves;
    spawner_.wave_at =
        params.mode == SpawnerMode::timer ? sim_.now() + std::max(params.interval, 1) : 0;
  }

  bool spawn_one() {
    const SpawnRequest request = spawn_request_of(sim_, index_, free_slot(sim_));
    const bool is_full = request.slot == no_slot || !has_room_for_team(sim_, request.team);
    if (is_full && spawner_.waiting == 0) {
      sim_.emit(FPS_EVENT_FULL, 0, 0, sim_.local(spec_.position), {}, FPS_CAPACITY_ACTORS).object =
          spec_.id;
    }
    spawner_.waiting = is_full ? 1 : 0;
    const Place place =
        is_full ? Place{Refusal::no_room} : find_place_for(sim_, request, PlacementTime::tick);
    if (place.refusal != Refusal::none) return false;
    ++spawner_.spawned;
    add_spawned_actor(sim_, request, place);
    match::actor(sim_, request.slot).spawner = index_ + 1;
    const Actor& actor = sim_.actor(request.slot);
    sim_.emit(FPS_EVENT_SPAWN, actor.id, 0, actor.motion.position).object = spec_.id;
    return true;
  }

  const Sim& sim_;
  uint32_t index_;
  const SpawnerSpec& spec_;
  Spawner& spawner_;
};

}  // namespace

std::optional<StartFailure> start_spawners(const Sim& sim) {
  const std::span<const SpawnerSpec> spawners = sim.model.objects.spawners;
  for (uint32_t index = 0; index < spawners.size(); ++index) {
    restart_spawner(sim, index);
    const SpawnRequest first = spawn_request_of(sim, index, no_slot);
    const Refusal refusal = find_place_for(sim, first, PlacementTime::start).refusal;
    if (refusal != Refusal::none)
      return StartFailure{StartFailure::Subject::spawner, index, refusal};
    if (first.team != own_team && sim.game().last_id > 0) join_team(sim, {.team = first.team});
  }
  return std::nullopt;
}

uint32_t still_to_spawn(const SimView& sim, uint32_t spawner) {
  const SpawnerParams& params = sim.model.objects.spawners[spawner].params;
  const Spawner& state = sim.state.rows<Spawner>()[spawner];
  if (!sim.is_enabled(sim.model.objects.spawners[spawner])) return 0;
  if (params.waves < 0 && params.total < 0) return std::max(state.due, 1U);
  int64_t count = INT32_MAX;
  if (params.waves >= 0) {
    const int64_t waves = std::max<int64_t>(params.waves - int64_t{state.waves}, 0);
    count = state.due +
            waves * (wave_size(params, state.waves) + wave_size(params, params.waves - 1)) / 2;
  }
  if (params.total >= 0) count = std::min(count, params.total - int64_t{state.spawned});
  return static_cast<uint32_t>(std::clamp<int64_t>(count, 0, INT32_MAX));
}

void run_spawners(const Sim& sim) {
  const std::span<uint32_t> in_play = sim.scratch.spawned_in_play;
  if (in_play.empty()) return;
  std::ranges::fill(in_play, 0);
  for (const Actor& actor : sim.state.rows<Actor>()) {
    if (actor.spawner - 1 < in_play.size() && actor.is_in_play()) ++in_play[actor.spawner - 1];
  }
  for (uint32_t index = 0; index < sim.model.objects.spawners.size(); ++index)
    SpawnerRun(sim, index).tick();
}

void restart_spawner(const Sim& sim, uint32_t index) {
  match::spawner(sim, index) = {
      .wave_at = sim.now() + std::max(sim.model.objects.spawners[index].params.start, 1)};
}

}  // namespace fpssim
