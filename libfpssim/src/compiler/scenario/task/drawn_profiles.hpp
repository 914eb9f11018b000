// The most and the least that `randomize` can make of actors, for capacities and navmeshes.
#pragma once

#include <map>

#include "compiler/support/storage.hpp"
#include "runtime/model/model.hpp"

namespace fpssim {

// The ends of the ranges that ask most of navmeshes and capacities, or those that ask least.
enum class Demand : bool { least, most };

struct DrawnProfile : Profile {
  Storage storage;  // of its weapons
};

// By slot, the profiles of the actors that have drawn parameters.
std::map<uint32_t, DrawnProfile> drawn_profiles(const Model& model,
                                                const Randomization& randomization, Demand demand);

}  // namespace fpssim
