#pragma once

#include "fpssim/fpssim.h"
#include "runtime/model/looks.hpp"
#include "runtime/model/policy.hpp"
#include "runtime/model/state_machine.hpp"
#include "runtime/schema/actor_params.hpp"
#include "runtime/schema/name_key.hpp"

namespace fpssim {

inline constexpr int32_t own_team = FPS_OWN_TEAM;

// In `drops`, it stands for the weapon in hand.
inline constexpr uint32_t weapon_drop = label_of("weapon");

// An archetype with every default resolved, or one with an actor's own keys on top.
struct Profile {
  std::string_view archetype;
  ActorParams params;
  InheritedValues inherited;  // so that a key gives way to a drawn or set one as to a written one
  std::span<const WeaponParams> weapons;
  const StateMachine* machine = nullptr;  // null without a brain
  const Policy* policy = nullptr;         // that plays it in place of its brain
  std::span<const WorldPoint> markers;    // m; it patrols between them
  std::span<const uint32_t> drops;        // the labels of pickups' names
  uint32_t label = 0;                     // of `archetype`
  int32_t team = 1;                       // a number, or own_team
  FigureKind figure{};
  bool player = false;
  bool animated = true;
  bool customised = false;  // the scenario has a say in it, so it is part of the model's hash
};

}  // namespace fpssim
