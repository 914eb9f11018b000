
#include "runtime/sim/ai/doors.hpp"

#include "runtime/sim/ai/footing.hpp"
#include "runtime/sim/ai/link_following.hpp"
#include "runtime/sim/ai/traveller.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"
#include "runtime/sim/space/trace.hpp"

namespace fpssim {
namespace {

// The platform that the ray meets first, if that is what it meets.
std::optional<uint32_t> platform_hit(const SimView& sim, const std::optional<TraceHit>& hit) {
  const size_t index = sim.objects().platform_index(hit ? hit->object : 0);
  return index < sim.objects().platforms.size() ? std::optional(static_cast<uint32_t>(index))
                                                : std::nullopt;
}

void use_at(const SimView& sim, uint32_t slot, uint32_t platform, Vec3 point, Intent& intent) {
  const Actor& actor = sim.actor(slot);
  const Ray view{eye_of(sim, slot), view_direction(actor.yaw, actor.pitch),
                 sim.params(slot).body.reach};
  intent.look = point - view.origin;
  intent.use = actor.use_held == 0 &&
               platform_hit(sim, trace(sim, view, {all_layers, actor.id})) == platform;
}

void use_door_ahead(const SimView& sim, uint32_t slot, Intent& intent) {
  const ActorParams& params = sim.params(slot);
  const float step_top = sim.actor(slot).motion.position.z + params.movement.max_step_height;
  const Bounds way = swept(bounds_of(body_of(sim, slot)),
                           normalized(horizontal(intent.move)) * min(params.body.reach, 1));
  for_each_platform(sim, way, [&](const MovingMesh& door) {
    const auto index = static_cast<uint32_t>(sim.objects().platform_index(door.owner.object));
    const Bounds box = bounds_of(door);
    if (box.high.z < step_top || !opens_by_use(sim, slot, index)) return;
    // A little in from the nearest edge, so that the frame is not in the way.
    const Vec3 nearest = min(max(eye_of(sim, slot), box.low), box.high);
    use_at(sim, slot, index, nearest + shortened_to(centre(box) - nearest, 0.2F), intent);
  });
}

// It has come to a stop in the middle of the deck.
void use_lift_underfoot(const SimView& sim, uint32_t slot, Intent& intent) {
  const Actor& actor = sim.actor(slot);
  const auto index = static_cast<uint32_t>(sim.objects().platform_index(actor.motion.ground));
  if (is_on_link(sim.route(slot)) && index < sim.objects().platforms.size() &&
      opens_by_use(sim, slot, index))
    use_at(sim, slot, index, actor.motion.position + view_direction(actor.yaw, 0) * 0.1F, intent);
}

// A door that is pushed back by a walker neither opens nor lets it by.
void keep_clear_of_swing(const SimView& sim, uint32_t slot, uint32_t index, Intent& intent) {
  const PlatformSpec& spec = sim.objects().platforms[index];
  const float angle = sim.state.rows<Platform>()[index].angle;
  const Capsule body = body_of(sim, slot);
  const Bounds leaf = shifted(spec.mesh.bounds(), sim.local(spec.position));
  const Vec3 hinge = sim.local(spec.position) + spec.hinge;
  const Vec3 offset = horizontal(body.feet - hinge);
  const float spare = length(offset) - spec.reach - body.radius;
  if (spare > 0.4F || leaf.low.z > body.feet.z + body.height ||
      leaf.high.z < body.feet.z + sim.params(slot).movement.max_step_height)
    return;
  const auto metres_ahead_of = [&](float turn) {
    const Vec3 along = rotated(normalized(horizontal(centre(leaf) - hinge)), sin_cos(turn));
    return cross(along, offset).z * (spec.params.swing < 0 ? -1.0F : 1.0F);
  };
  const float last = angle + clamp(spec.params.swing - angle, -120, 120);
  if (metres_ahead_of(angle) < 0 || metres_ahead_of(last) > body.radius + 0.2F) return;
  const Vec3 out = normalized(offset);
  const bool backs_out = spare < 0.1F && is_safe_step(sim, slot, out * (2 * body.radius));
  intent.move = backs_out ? out : intent.move - out * min(dot(intent.move, out), 0);
}

}  // namespace

void mind_doors(const SimView& sim, uint32_t slot, Intent& intent) {
  if (horizontal(intent.move) == Vec3{}) return use_lift_underfoot(sim, slot, intent);
  use_door_ahead(sim, slot, intent);
  // A leaf lies within its own reach of its hinge, as does anybody whom it could strike.
  const float range = 2 * sim.objects().longest_swing + 0.5F;
  for (const uint32_t index : platforms_near(sim, grown(bounds_of(body_of(sim, slot)), range))) {
    const PlatformSpec& spec = sim.objects().platforms[index];
    const Platform& state = sim.state.rows<Platform>()[index];
    const bool swings_open = !spec.poses.empty() && state.moving != 0 && state.waypoint != 0;
    if (swings_open && sim.is_enabled(spec) && sim.params(slot).body.solid)
      keep_clear_of_swing(sim, slot, index, intent);
  }
}

}  // namespace fpssim
