

#include "runtime/sim/ai/orders.hpp"

#include <utility>

#include "runtime/sim/ai/actions.hpp"
#include "runtime/sim/ai/travel.hpp"
#include "runtime/sim/combat/inventory.hpp"
#include "runtime/sim/space/sight.hpp"

namespace fpssim {
namespace {

// m between the feet of a follower and its leader's.
constexpr float following_distance = 2;

// It knows where its target is, and fires when it sees it.
Intent attack_target(const BrainContext& context, uint32_t target) {
  const Sim& sim = context.sim;
  const BrainContext aimed{sim, context.slot, target};
  Brain& brain = context.brain();
  brain.target = sim.actor(target).id;
  const std::optional<BodyPart> part =
      visible_part(sim, context.slot, target, context.params().sight_mask);
  brain.visible = part ? 1 : 0;
  brain.seen_part = part.value_or(BodyPart::middle);
  brain.has_seen = 1;
  brain.last_seen = aimed.target_feet();
  const bool is_armed = weapon_in_hand(sim, context.slot) != nullptr;
  const WeaponParams weapon =
      is_armed ? sim.weapon_params(context.slot, context.actor().weapon) : WeaponParams{};
  const bool is_in_range = distance(aimed.target_feet(), context.feet()) < min(weapon.range, 20);
  const Action action = brain.visible == 0 ? Action::chase
                        : is_in_range      ? Action::attack
                                           : Action::charge;
  return act(aimed, {.action = action});
}

// It finishes any link that it has begun.
Intent walk_to(const BrainContext& context, const Destination& destination) {
  Intent intent = travel(context, destination);
  if (const std::optional<Heading> heading = follow_link(context.sim, context.slot)) {
    intent.move = heading->move;
    intent.jump = heading->jump;
  }
  return intent;
}

Intent go_to(const BrainContext& context, Vec3 position) {
  const float radius = context.params().marker_radius;
  const Intent intent = walk_to(context, {position, radius});
  // A brain also counts as arrived where it can get no nearer. Then it waits for a way to open.
  const bool is_there =
      length(horizontal(position - context.feet())) <=
          radius + 2 * context.sim.params(context.slot).body.radius &&
      std::fabs(position.z - context.feet().z) <= context.sim.params(context.slot).body.height;
  if (context.brain().arrived == 0 || !is_there) return intent;
  context.sim.emit(FPS_EVENT_ARRIVE, context.actor().id, 0, context.feet());
  give_order(context.sim, context.slot, {});
  return intent;
}

Intent hold(const BrainContext& context, Vec3 position) {
  const Intent intent = walk_to(context, {position, context.params().marker_radius});
  return context.brain().arrived != 0 && context.sees_target()
             ? act(context, {.action = Action::attack})
             : intent;
}

}  // namespace

void give_order(const Sim& sim, uint32_t slot, const Order& order) {
  // A trigger may repeat an order on every tick, and the walk must go on.
  const Order old = std::exchange(ai::order(sim, slot), order);
  if (old.kind == order.kind && old.target == order.target && old.position == order.position)
    return;
  ai::brain(sim, slot).arrived = 0;
  forget_route(sim, slot);
}

Intent obey(const BrainContext& context) {
  const Sim& sim = context.sim;
  const Order order = ai::order(sim, context.slot);
  if (order.kind == OrderKind::go_to) return go_to(context, order.position);
  if (order.kind == OrderKind::hold) return hold(context, order.position);
  const uint32_t target = sim.slot_of(order.target);
  if (target == no_slot || !sim.actor(target).is_in_play()) give_order(sim, context.slot, {});
  if (target == no_slot || !sim.actor(target).alive()) return {};
  if (order.kind == OrderKind::attack) return attack_target(context, target);
  return walk_to(context, {sim.actor(target).motion.position, following_distance});
}

}  // namespace fpssim
