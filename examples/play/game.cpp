#include "game.hpp"

#include <algorithm>
#include <cstdio>

Game::Game(const std::string& source, uint64_t seed)
    : scenario(create(fps_scenario_destroy, fps_scenario_load, source.c_str(), nullptr, 0)),
      stepper(create(fps_stepper_destroy, fps_stepper_create, nullptr, 0)) {
  const fps_world_options options{.seed = seed};
  world = create(fps_world_destroy, fps_world_create, scenario.get(), &options, sizeof options);
  advance(0, {});
}

void Game::advance(double seconds, const fps_input& input) {
  call(fps_stepper_advance, stepper.get(), world.get(), seconds, &input, sizeof input, nullptr, 1,
       nullptr, 0);
  actors = fetch_all<fps_actor>(fps_stepper_actors, stepper.get(), world.get());
  player = *std::ranges::find(actors, 0, &fps_actor::player);
  news_glow = std::max(news_glow - seconds / 3, 0.0);
  for (double* glow : {&hurt_glow, &hit_glow, &recoil}) *glow = std::max(*glow - 4 * seconds, 0.0);
  for (Tracer& tracer : tracers) tracer.seconds_left -= seconds;
  std::erase_if(tracers, [](const Tracer& tracer) { return tracer.seconds_left <= 0; });
  for (const fps_event& event : fetch_all<fps_event>(fps_stepper_events, stepper.get()))
    notice(event);
}

void Game::restart() { call(fps_world_reset, world.get(), nullptr, FPS_ANY_LEVEL); }

fps_transform Game::part_of(const fps_actor& actor, fps_part part) const {
  return fetch<fps_transform>(fps_world_transform, world.get(), &actor, sizeof actor, part,
                              FPS_AXES_Z_UP_RIGHT);
}

std::string Game::name_of(uint32_t actor) const {
  const char* name = fps_world_actor_name(world.get(), actor);
  return name != nullptr ? name : "something";
}

void Game::notice(const fps_event& event) {
  const bool is_own = event.actor == player.id;
  if (event.kind == FPS_EVENT_SHOT && is_own) recoil = 1;
  if (event.kind == FPS_EVENT_DAMAGE && is_own) hurt_glow = 1;
  if (event.kind == FPS_EVENT_DAMAGE && event.other == player.id) hit_glow = 1;
  const auto shooter = std::ranges::find(actors, event.actor, &fps_actor::id);
  if (event.kind == FPS_EVENT_HIT && shooter != actors.end() && shooter->weapon_slot != 0)
    tracers.push_back({part_of(*shooter, FPS_PART_MUZZLE), event, 0.08});
  if (event.kind != FPS_EVENT_DEATH || event.actor == 0) return;
  news = event.other != 0 ? name_of(event.other) + " killed " + name_of(event.actor)
                          : name_of(event.actor) + " died";
  news_glow = 1;
  std::printf("tick %u: %s\n", event.tick, news.c_str());
  std::fflush(stdout);
}
