
#include "runtime/sim/ai/bot/bot.hpp"

#include "runtime/sim/ai/bot/bot_footwork.hpp"
#include "runtime/sim/ai/bot/bot_goals.hpp"
#include "runtime/sim/ai/bot/bot_weapons.hpp"
#include "runtime/sim/ai/travel.hpp"

namespace fpssim {
namespace {

// A few times a second, and when its state or its trip ends.
void decide(const BrainContext& context, Intent& intent) {
  Brain& brain = context.brain();
  if (const uint32_t foe = context.sim.slot_of(brain.foe);
      foe != no_slot && !context.sim.actor(foe).alive()) {
    brain.foe = 0;
    brain.checked_at = context.sim.now();
    brain.give_up_at = 0;
    brain.decide_at = 0;
  }
  if (brain.begun != 0 && context.sim.now() < brain.decide_at) return;
  brain.decide_at = context.tick_in(0.25F);
  listen_to_allies(context);
  update_destination(context);
  ready_weapons(context, intent);
}

// Returns where it would look along its way. With nowhere to go in a fight, it strafes.
std::optional<Vec3> move(const BrainContext& context, Intent& intent, bool is_fighting) {
  Brain& brain = context.brain();
  dodge(context);
  const bool is_hidden = brain.purpose == Purpose::hide && !context.sees_target();
  const bool has_nowhere_to_go = brain.purpose == Purpose::none || brain.arrived != 0;
  if (is_fighting && has_nowhere_to_go && !is_hidden) strafe(context);
  if (is_stepping(context)) {
    take_step(context, intent);
    return intent.move != Vec3{} ? std::optional(intent.move) : std::nullopt;
  }
  if (brain.purpose == Purpose::none) return std::nullopt;
  const bool had_arrived = brain.arrived != 0;
  const Intent trip = travel(context, destination_of(context));
  if (brain.arrived != 0 && !had_arrived) brain.decide_at = 0;
  intent.move = trip.move;
  intent.jump = trip.jump;
  intent.run = brain.purpose == Purpose::hide || brain.purpose == Purpose::collect ||
               brain.purpose == Purpose::detour || brain.purpose == Purpose::objective;
  brake_before_harm(context, intent);
  return trip.look;
}

}  // namespace

Intent explore(const BrainContext& context) {
  Intent intent;
  intent.turn_scale = context.by_skill(0.6F, 2);
  decide(context, intent);
  intent.look = move(context, intent, false);
  if (const std::optional<Clue> enemy = expected_enemy(context)) {
    intent.look = enemy->place - context.feet();
    throw_at_hidden_enemy(context, intent);
  }
  return intent;
}

Intent fight(const BrainContext& context) {
  Intent intent;
  if (context.sees_target()) aim_and_fire(context, intent);
  decide(context, intent);
  move(context, intent, true);
  return intent;
}

}  // namespace fpssim
