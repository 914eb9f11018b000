
#include "runtime/sim/bodies/carrying.hpp"

#include <algorithm>

#include "runtime/motion/controller.hpp"
#include "runtime/motion/probes.hpp"
#include "runtime/sim/bodies/actor_moves.hpp"
#include "runtime/sim/bodies/prop_collision.hpp"
#include "runtime/sim/bodies/rows.hpp"
#include "runtime/sim/space/nearby.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/obstacles.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

Obstacles obstacles_round(const SimView& sim, uint32_t slot, float margin, uint32_t carrier = 0) {
  return obstacles_for(sim, slot, grown(bounds_of(body_of(sim, slot)), margin), WithActors::yes,
                       carrier);
}

class CarriedGroup {
 public:
  CarriedGroup(const Sim& sim, uint32_t leader, Vec3 move)
      : sim_(sim),
        leader_(leader),
        margin_(4 * length(move) + 0.01F),
        props_(sim.scratch.moved_props),
        actors_(sim.scratch.moved_actors) {
    props_.clear();
    actors_.clear();
  }

  // Everybody moves first and is checked afterward, since riders block each other only if late.
  bool run(const Bounds& bounds, Vec3 move) {
    if (!bring_along(leader_, bounds, move)) return false;
    // The list grows as each prop brings its own riders.
    for (size_t done = 0; done < props_.size();) {
      const auto [index, before] = props_[done++];
      const Vec3 moved = prop_at(sim_, index).position - before.position;
      if (moved != Vec3{} && !bring_along(index + 1, bounds_of(prop_solid(sim_, index)), moved))
        return false;
    }
    const auto prop_fits = [&](const MovedProp& moved) { return fits(moved.index); };
    const auto actor_fits = [&](const MovedActor& moved) {
      return shove_actor(sim_, moved.slot, margin_);
    };
    return std::all_of(props_.begin(), props_.end(), prop_fits) &&
           std::all_of(actors_.begin(), actors_.end(), actor_fits);
  }

  void undo() const {
    for (const MovedProp& moved : props_) bodies::prop(sim_, moved.index) = moved.before;
    for (const MovedActor& moved : actors_) displace(sim_, moved.slot, moved.before);
  }

 private:
  bool bring_along(uint32_t object, const Bounds& bounds, Vec3 move) {
    const Bounds near = grown(swept(bounds, -move), 0.01F);
    for (const uint32_t slot : actors_in(sim_, near)) {
      const auto is_it = [&](const MovedActor& moved) { return moved.slot == slot; };
      if (sim_.params(slot).body.solid && std::none_of(actors_.begin(), actors_.end(), is_it)) {
        actors_.push_back({slot, sim_.actor(slot).motion});
      }
    }
    for (const MovedActor& moved : actors_) {
      const uint32_t slot = moved.slot;
      Motion motion = sim_.actor(slot).motion;
      if (motion.ground != object) continue;
      carry_body(sim_.params(slot), motion, move, obstacles_round(sim_, slot, margin_, leader_),
                 sim_.scratch.motion);
      // Props move after actors, so nothing later in the tick would notice one that falls away.
      const float gap = motion.position.z - sim_.actor(slot).motion.position.z - move.z;
      if (gap > 0.004F && sim_.model.objects.is_prop(object)) leave_ground(motion);
      displace(sim_, slot, motion);
    }
    bool has_room = true;
    for_each_prop(sim_, near, all_layers,
                  [&](uint32_t index) { has_room = has_room && bring_prop(index, object, move); });
    return has_room;
  }

  bool bring_prop(uint32_t index, uint32_t object, Vec3 move) {
    Prop& prop = bodies::prop(sim_, index);
    const auto is_it = [&](const MovedProp& moved) { return moved.index == index; };
    if (index + 1 == leader_ || std::any_of(props_.begin(), props_.end(), is_it)) return true;
    // Whatever it leaned on may be going.
    prop.still_ticks = 0;
    const bool rides = prop.ground == object;
    const bool is_pushed =
        !rides && !sim_.model.objects.is_prop(leader_) && overlaps_something(index);
    if (!rides && !is_pushed) return true;
    props_.push_back({index, prop});
    const std::optional<Vec3> allowed =
        allowed_prop_move(sim_, index, rides ? move : horizontal(move) + vertical(max(move.z, 0)),
                          rides ? leader_ : index + 1);
    if (allowed) prop.position += *allowed;
    return allowed.has_value();
  }

  bool overlaps_something(uint32_t index) const {
    const std::optional<Vec3> way_out = allowed_prop_move(sim_, index, {}, index + 1);
    return !way_out || *way_out != Vec3{};
  }

  bool fits(uint32_t index) const {
    const std::optional<Vec3> way_out = allowed_prop_move(sim_, index, {}, index + 1);
    return way_out && length(*way_out) < 0.002F;
  }

  const Sim& sim_;
  uint32_t leader_;
  float margin_;
  BoundedList<MovedProp>& props_;
  BoundedList<MovedActor>& actors_;
};

}  // namespace

void displace(const Sim& sim, uint32_t slot, const Motion& motion) {
  Motion& own = bodies::motion(sim, slot);
  note_move(sim, slot, std::exchange(own, motion).position);
}

bool shove_actor(const Sim& sim, uint32_t slot, float limit) {
  Motion motion = sim.actor(slot).motion;
  if (!shove_body(sim.params(slot), motion, limit, obstacles_round(sim, slot, limit),
                  sim.scratch.motion))
    return false;
  displace(sim, slot, motion);
  return true;
}

bool make_way(const Sim& sim, uint32_t object, const Bounds& bounds, Vec3 move) {
  CarriedGroup group(sim, object, move);
  if (group.run(bounds, move)) return true;
  group.undo();
  return false;
}

}  // namespace fpssim
