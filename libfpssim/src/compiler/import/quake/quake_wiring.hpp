// Buttons and triggers, and what they fire.
#pragma once

#include "compiler/import/quake/quake_source.hpp"
#include "compiler/support/json.hpp"

namespace fpssim::quake {

class Importer;

// One entity sets another off, at once or by way of relays.
struct Firing {
  const Entity* source;
  const Entity* target;
  double delay = 0;  // s
};

// The statements that firing an entity runs, and those that undo them after `seconds`.
struct Response {
  std::vector<std::string> now;
  std::vector<std::string> later = {};
  double seconds = 0;
};

struct Wiring {
  std::map<const Entity*, std::vector<Firing>> from;
  std::map<const Entity*, std::vector<Firing>> at;
  std::map<const Entity*, Response> responses;  // of those that have been imported
};

// A trigger or a button that works by touch.
bool is_touched(const Entity& entity);
// A door or a button that works when it is shot.
bool is_shot(const Entity& entity);
bool is_relay(const Entity& entity, Game game);
bool fires_once(const Entity& source);

// Where a body sets it off.
Box touch_box(const Entity& source);
// A sensor zone's keys, with the only team that the source notices, if any.
Json zone_for(const Importer& importer, const Entity& source);

// Such as "open('door.3')".
std::string statement(std::string_view edit, std::string_view name);

// Before any entity is converted.
void trace_firings(Importer& importer, std::span<const Entity* const> entities);
// After all of them are.
void add_wiring(Importer& importer, std::span<const Entity* const> entities);

}  // namespace fpssim::quake
