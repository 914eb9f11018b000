// All that an expression can be made of. The compiler picks among those of one name by their
// signatures. A name that begins with @ cannot be written: the compiler puts it in by itself.
#pragma once

#include "runtime/model/logic.hpp"

namespace fpssim {

// Arithmetic, comparisons and the like.
std::span<const Operation> math_operations();
// Those that read the game.
std::span<const Operation> game_operations();

}  // namespace fpssim
