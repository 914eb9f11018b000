
#include "runtime/sim/bodies/platforms.hpp"

#include "runtime/sim/bodies/carrying.hpp"
#include "runtime/sim/bodies/rows.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/zone_queries.hpp"

namespace fpssim {
namespace {

class PlatformRun {
 public:
  PlatformRun(const Sim& sim, uint32_t index)
      : sim_(sim),
        index_(index),
        spec_(sim.objects().platforms[index]),
        platform_(bodies::platform(sim, index)) {}

  void tick() {
    const Vec3 start = platform_.offset;
    // Short pieces, so that it never gets past anybody's middle.
    constexpr float longest_piece = 0.04F;
    for (float left = spec_.params.speed * sim_.model.dt;
         left > 1e-7F && (platform_.moving != 0 || depart());) {
      const Vec3 goal = spec_.waypoints[platform_.waypoint];
      const float piece = min(left, longest_piece);
      const float way = distance(goal, platform_.offset);
      const bool arrives = way <= piece + 1e-5F;
      if (!move_to(arrives ? goal : platform_.offset + (goal - platform_.offset) * (piece / way)))
        break;
      left -= max(min(piece, way), 1e-4F);
      if (!arrives) continue;
      platform_.moving = 0;
      platform_.leaves_at = spec_.params.wait > 0 ? sim_.now() + spec_.params.wait + 1 : 0;
    }
    platform_.velocity = (platform_.offset - start) * static_cast<float>(sim_.model.tick_rate);
  }

 private:
  uint32_t last() const { return static_cast<uint32_t>(spec_.waypoints.size() - 1); }

  bool is_triggered() const {
    const PlatformTrigger trigger = spec_.params.trigger;
    if (trigger == PlatformTrigger::always) return true;
    if (trigger == PlatformTrigger::zone) return is_anyone_in_zone(sim_, spec_.zone);
    const Bounds home = shifted(spec_.mesh.bounds(), sim_.local(spec_.position));
    for (const uint32_t slot : actors_in(
             sim_,
             grown(home, trigger == PlatformTrigger::near ? spec_.params.trigger_range : 0.1F))) {
      const bool counts = trigger == PlatformTrigger::near
                              ? sim_.params(slot).body.solid
                              : sim_.actor(slot).motion.ground == spec_.id;
      if (counts) return true;
    }
    return false;
  }

  bool depart() {
    const PlatformParams& params = spec_.params;
    uint32_t& waypoint = platform_.waypoint;
    const bool holds_open =
        params.trigger == PlatformTrigger::near || params.trigger == PlatformTrigger::zone;
    if (waypoint == last() && holds_open && is_triggered())
      platform_.leaves_at = sim_.now() + params.wait + 1;
    if (sim_.now() < platform_.leaves_at || (waypoint == 0 && !is_triggered())) return false;
    if (params.path == PlatformPath::loop) {
      waypoint = waypoint == last() ? 0 : waypoint + 1;
    } else {
      if (waypoint == 0 || waypoint == last()) platform_.backward = waypoint == 0 ? 0 : 1;
      waypoint = platform_.backward != 0 ? waypoint - 1 : waypoint + 1;
    }
    platform_.moving = 1;
    return true;
  }

  bool move_to(Vec3 offset) {
    const Vec3 before = std::exchange(platform_.offset, offset);
    if (make_way(sim_, spec_.id, bounds_of(platform_mesh(sim_, index_)), offset - before))
      return true;
    platform_.offset = before;
    return false;
  }

  const Sim& sim_;
  uint32_t index_;
  const PlatformSpec& spec_;
  Platform& platform_;
};

}  // namespace

void move_platforms(const Sim& sim) {
  for (uint32_t index = 0; index < sim.objects().platforms.size(); ++index)
    PlatformRun(sim, index).tick();
}

}  // namespace fpssim
