// The world that is being played, and what its events leave on the screen for a moment.
#pragma once

#include <string>

#include "api.hpp"

struct Tracer {
  fps_transform muzzle;
  fps_event hit;
  double seconds_left;
};

struct Game {
  Game(const std::string& source, uint64_t seed);

  // Lets time pass with the first player's input.
  void advance(double seconds, const fps_input& input);
  void restart();
  fps_transform part_of(const fps_actor& actor, fps_part part) const;

  std::shared_ptr<fps_scenario> scenario;
  std::shared_ptr<fps_world> world;
  std::shared_ptr<fps_stepper> stepper;

  // As of the last advance.
  std::vector<fps_actor> actors;
  fps_actor player{};
  std::vector<Tracer> tracers;
  std::string news;
  // Each falls from 1 to 0.
  double news_glow = 0;
  double hurt_glow = 0;
  double hit_glow = 0;
  double recoil = 0;

 private:
  void notice(const fps_event& event);
  std::string name_of(uint32_t actor) const;
};
