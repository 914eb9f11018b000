// Which named nodes of a file are taken, and how.
#pragma once

namespace fpssim {

struct NodeRules {};

}  // namespace fpssim
