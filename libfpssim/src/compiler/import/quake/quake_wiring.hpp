// Buttons and triggers, and what they fire.
#pragma once

#include "compiler/import/quake/quake_import.hpp"

namespace fpssim::quake {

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
