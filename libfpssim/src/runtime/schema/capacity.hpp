#pragma once

#include "runtime/schema/parameter.hpp"

namespace fpssim {

// Each is -1 until the compiler has worked it out from the scenario.
struct Capacity {
  int32_t actors;
  int32_t players;
  int32_t teams;
  int32_t weapons;
  int32_t projectiles;
  int32_t effects;
  int32_t overrides;
  int32_t events;
  int32_t pending_events;
  int32_t timers;
  int32_t user_bytes;
  int32_t sounds;
  int32_t maps;
  int32_t lag;
};

extern const ParamGroup capacity_table;

}  // namespace fpssim
