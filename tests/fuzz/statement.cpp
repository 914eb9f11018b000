// Lines of the triggers' language. Each is tried as an expression and as an edit. One that is
// refused must change nothing, and the world must then play on and be stored.
#include <cmath>
#include <sstream>

#include "support.hpp"

namespace fpssim::testing {
namespace {

constexpr std::string_view stage = R"({
  "level": {"boxes": [{"min": [-9, -9, -1], "max": [9, 9, 0]}], "spawns": [{"position": [0, 7, 0]}]},
  "actors": [{"name": "hero", "archetype": "bot"},
             {"name": "guard", "archetype": "hunter", "position": [6, 6, 0]}],
  "rules": {"mode": "sandbox", "rounds": 2},
  "variables": {"world": {"alarm": 1}, "team": {"banked": 2}, "actor": {"keys": 3}},
  "props": [{"name": "crate", "position": [3, 0, 0], "health": 2, "copies": 1}],
  "platforms": [{"name": "door", "min": [1, 1, 0], "max": [1.1, 2, 2], "hinge": [1, 1, 0]},
                {"name": "raft", "min": [-1, 4, 0], "max": [1, 6, 0.2], "trigger": "manual"}],
  "zones": [{"name": "vault", "min": [-4, -4, 0], "max": [-2, -2, 2], "copies": 1}],
  "pickups": [{"name": "gun", "weapon": "rifle", "position": [0, 1, 0], "copies": 1}],
  "spawners": [{"name": "nest", "actor": {"archetype": "ghost"}, "enabled": false}],
  "flags": [{"name": "banner", "team": 1, "position": [0, 0, 0]}],
  "triggers": [{"on": "signal", "delay": 0.02, "do": "alarm = amount / actor.keys"}]})";

}  // namespace

void fuzz(std::string_view data) {
  static const auto scenario = compile(stage);
  if (!scenario) fail("the stage does not compile");
  const auto world = create(fps_world_destroy, fps_world_create, scenario.get(), nullptr, 0);
  bool has_changed = false;
  std::istringstream lines{std::string(data)};
  for (std::string line; std::getline(lines, line);) {
    const uint64_t before = fps_world_hash(world.get());
    double value = 0;
    attempt(fps_world_evaluate, world.get(), line.c_str(), &value);
    if (!std::isfinite(value)) fail("a value is not finite");
    if (attempt(fps_world_run, world.get(), line.c_str())) {
      has_changed = true;
      call(fps_world_step, world.get(), nullptr, 0, nullptr, 0, 2);
    } else if (fps_world_hash(world.get()) != before) {
      fail("a refused statement changed the world");
    }
  }
  if (has_changed) check_round_trip(world.get());
}

}  // namespace fpssim::testing
