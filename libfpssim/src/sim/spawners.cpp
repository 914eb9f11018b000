#include "sim/spawners.hpp"

#include <algorithm>

#include "io/error.hpp"
#include "sim/lives.hpp"
#include "sim/names.hpp"
#include "sim/teams.hpp"

namespace fpssim {
namespace {

int64_t wave_size(const SpawnerParams& params, int64_t wave) {
  return std::min<int64_t>(params.count + params.growth * wave, max_actors);
}

Newcomer newcomer_of(const Sim& sim, uint32_t index, uint32_t slot) {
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
        spawner_(sim.state.rows<Spawner>()[index]) {}

  void tick() {
    if (spawner_.due == 0 && still_to_spawn(sim_, index_) > 0) plan_wave();
    while (spawner_.due > 0 && spawn_one()) --spawner_.due;
  }

 private:
  int64_t living() const {
    const std::span<const Actor> actors = sim_.state.rows<Actor>();
    return std::count_if(actors.begin(), actors.end(),
                         [&](const Actor& a) { return a.spawner == index_ + 1 && a.is_left(); });
  }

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
    const Newcomer newcomer = newcomer_of(sim_, index_, free_slot(sim_));
    const bool is_full = newcomer.slot == no_slot || !has_room_for_team(sim_, newcomer.team);
    if (is_full && spawner_.waiting == 0) {
      sim_.emit(FPS_EVENT_FULL, 0, 0, sim_.local(spec_.position), {}, FPS_CAPACITY_ACTORS).object =
          spec_.id;
    }
    spawner_.waiting = is_full ? 1 : 0;
    const Place place =
        is_full ? Place{Refusal::no_room} : find_place_for(sim_, newcomer, Occasion::tick);
    if (place.refusal != Refusal::none) return false;
    ++sim_.game().last_id;
    ++spawner_.spawned;
    add_actor(sim_, newcomer, place);
    Actor& actor = sim_.actor(newcomer.slot);
    actor.spawner = index_ + 1;
    join_team(sim_, actor);
    give_name(sim_, newcomer.slot, {});
    sim_.emit(FPS_EVENT_SPAWN, actor.id, 0, actor.motion.position).object = spec_.id;
    return true;
  }

  const Sim& sim_;
  uint32_t index_;
  const SpawnerSpec& spec_;
  Spawner& spawner_;
};

}  // namespace

void start_spawners(const Sim& sim) {
  const std::vector<SpawnerSpec>& spawners = sim.model.objects.spawners;
  for (uint32_t index = 0; index < spawners.size(); ++index) {
    sim.state.rows<Spawner>()[index].wave_at = std::max(spawners[index].params.start, 1);
    const Newcomer first = newcomer_of(sim, index, no_slot);
    if (const Refusal refusal = find_place_for(sim, first, Occasion::start).refusal;
        refusal != Refusal::none) {
      throw Error("spawners[" + std::to_string(index) +
                      "].actor: it cannot be placed: " + describe(refusal),
                  Fault::scenario);
    }
    if (first.team != own_team && sim.game().last_id > 0) join_team(sim, Actor{.team = first.team});
  }
}

uint32_t still_to_spawn(const Sim& sim, uint32_t spawner) {
  const SpawnerParams& params = sim.model.objects.spawners[spawner].params;
  const Spawner& state = sim.state.rows<Spawner>()[spawner];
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
  for (uint32_t index = 0; index < sim.model.objects.spawners.size(); ++index)
    SpawnerRun(sim, index).tick();
}

}  // namespace fpssim
