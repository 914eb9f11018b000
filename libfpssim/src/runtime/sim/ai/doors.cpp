
#include "runtime/sim/ai/doors.hpp"

#include <algorithm>

#include "runtime/sim/logic/evaluation.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/trace.hpp"

namespace fpssim {
namespace {

bool would_open(const SimView& sim, uint32_t index, const EventFields& use) {
  const TriggerSpec& trigger = sim.model.logic.triggers[index];
  if (trigger.once && sim.state.rows<TriggerState>()[index].spent != 0) return false;
  Evaluation in{sim, use};
  const auto opens_it = [&](const Expression& statement) {
    return statement.operation->name == "open" && in.id(statement.arguments[0]) == use.object;
  };
  return std::ranges::any_of(trigger.statements, opens_it) &&
         (!is_given(trigger.condition) || in.number(trigger.condition) != 0) && !in.has_failed();
}

// The platform that the ray meets first, if that is what it meets.
std::optional<uint32_t> platform_hit(const SimView& sim, const std::optional<TraceHit>& hit) {
  const size_t index = sim.objects().platform_index(hit ? hit->object : 0);
  return index < sim.objects().platforms.size() ? std::optional(static_cast<uint32_t>(index))
                                                : std::nullopt;
}

}  // namespace

bool opens_by_use(const SimView& sim, uint32_t slot, uint32_t platform) {
  const PlatformSpec& spec = sim.objects().platforms[platform];
  const Platform& state = sim.state.rows<Platform>()[platform];
  if (state.waypoint != 0 || state.moving != 0 || sim.params(slot).body.reach <= 0) return false;
  if (spec.params.trigger == PlatformTrigger::use) return true;
  const EventFields use{
      .actor = sim.actor(slot).id, .object = spec.id, .position = sim.local(spec.position)};
  return std::ranges::any_of(sim.model.logic.listeners[FPS_EVENT_USE],
                             [&](uint32_t index) { return would_open(sim, index, use); });
}

void use_door_ahead(const SimView& sim, uint32_t slot, Intent& intent) {
  if (sim.objects().platforms.empty() || horizontal(intent.move) == Vec3{}) return;
  const Actor& actor = sim.actor(slot);
  const float reach = sim.params(slot).body.reach;
  const Vec3 eye = eye_of(sim, slot);
  const Bounds way =
      swept(bounds_of(body_of(sim, slot)), normalized(horizontal(intent.move)) * min(reach, 1));
  for_each_platform(sim, way, [&](const MovingMesh& door) {
    const auto index = static_cast<uint32_t>(sim.objects().platform_index(door.owner.object));
    const Bounds box = bounds_of(door);
    if (box.high.z < actor.motion.position.z + sim.params(slot).movement.max_step_height ||
        !opens_by_use(sim, slot, index))
      return;
    // A little in from the nearest edge, so that the frame is not in the way.
    const Vec3 nearest = min(max(eye, box.low), box.high);
    intent.look = nearest + shortened_to(centre(box) - nearest, 0.2F) - eye;
    const Ray view{eye, view_direction(actor.yaw, actor.pitch), reach};
    intent.use =
        actor.use_held == 0 && platform_hit(sim, trace(sim, view, {all_layers, actor.id})) == index;
  });
}

}  // namespace fpssim
