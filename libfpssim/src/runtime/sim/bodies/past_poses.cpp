#include "runtime/sim/bodies/past_poses.hpp"

#include "runtime/math/functions.hpp"
#include "runtime/sim/bodies/rows.hpp"

namespace fpssim {
namespace {

PastPose& pose_after(const Sim& sim, uint32_t slot, uint32_t tick) {
  const std::span<PastPose> ring = bodies::past_poses(sim, slot);
  return ring[tick % ring.size()];
}

void remember_pose(const Sim& sim, uint32_t slot, uint32_t tick) {
  const Actor& actor = sim.actor(slot);
  pose_after(sim, slot, tick) = {tick + 1, actor.motion.position, actor.yaw, actor.motion.crouched};
}

void take_pose(const Sim& sim, uint32_t slot, const PastPose& pose) {
  ActorBody& body = bodies::body(sim, slot);
  body.motion.position = pose.position;
  body.motion.crouched = static_cast<uint8_t>(pose.crouched);
  body.yaw = pose.yaw;
  sim.scratch.grid.put(slot, pose.position);
}

// Between two ticks as a stepper draws it, which is not across a teleport.
PastPose pose_seen(const Sim& sim, uint32_t slot, float lag) {
  const auto is_known = [&](uint32_t ago) {
    return ago <= sim.now() && ago <= static_cast<uint32_t>(sim.model.capacity.lag) &&
           pose_after(sim, slot, sim.now() - ago).next_tick == sim.now() - ago + 1;
  };
  uint32_t ago = 0;
  while (static_cast<float>(ago + 1) <= lag && is_known(ago + 1)) ++ago;
  PastPose pose = pose_after(sim, slot, sim.now() - ago);
  if (!is_known(ago + 1)) return pose;
  const PastPose& earlier = pose_after(sim, slot, sim.now() - ago - 1);
  const float longest = 2 * length(sim.actor(slot).motion.velocity) * sim.model.dt + 1;
  if (distance(pose.position, earlier.position) > longest) return pose;
  const float share = lag - static_cast<float>(ago);
  pose.position += (earlier.position - pose.position) * share;
  pose.yaw = wrap_degrees(pose.yaw + wrap_degrees(earlier.yaw - pose.yaw) * share);
  return pose;
}

}  // namespace

void remember_poses(const Sim& sim) {
  if (sim.model.capacity.lag == 0) return;
  for (const uint32_t slot : sim.output.living) remember_pose(sim, slot, sim.now() - 1);
}

RewoundPoses::RewoundPoses(const Sim& sim, uint32_t shooter, float lag) : sim_(sim) {
  for (const uint32_t slot : sim.output.living) {
    remember_pose(sim, slot, sim.now());
    if (slot != shooter) take_pose(sim, slot, pose_seen(sim, slot, lag));
  }
}

RewoundPoses::~RewoundPoses() {
  for (const uint32_t slot : sim_.output.living)
    take_pose(sim_, slot, pose_after(sim_, slot, sim_.now()));
}

}  // namespace fpssim
