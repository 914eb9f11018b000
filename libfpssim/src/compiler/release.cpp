#include "compiler/release.hpp"

#include "fpssim/fpssim.h"

namespace fpssim {

const char* const release = FPS_VERSION;
const uint32_t rules_revision = 2;

}  // namespace fpssim
