// Which of a map's entities take part in a game.
#pragma once

#include "compiler/import/quake/quake_import.hpp"

namespace fpssim::quake {

// The world comes first, unless an editor's layer omits it.
std::vector<const Entity*> entities_in_play(Importer& importer, const Source& source);

}  // namespace fpssim::quake
