#include "runtime/sim/bodies/prop_collision.hpp"

#include "runtime/geometry/separating_axes.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/obstacles.hpp"

namespace fpssim {
namespace {

// Works relative to the prop's position, which keeps it precise anywhere.
class PropMove {
 public:
  PropMove(const SimView& sim, uint32_t index, Vec3 move)
      : sim_(sim),
        spec_(sim.model.objects.props[index]),
        position_(prop_at(sim, index).position),
        move_(move),
        contacts_(sim.scratch.prop_contacts),
        slop_(sim.geometry().slop),
        box_(grown(bounds_of(prop_solid(sim, index)), length(move) + 0.01F)) {}

  std::optional<Vec3> solve(uint32_t carrier) {
    contacts_.clear();
    const Obstacles obstacles = obstacles_for(sim_, no_slot, box_, WithActors::yes, carrier);
    add_mesh({obstacles.level});
    for (const MovingMesh& moving : obstacles.meshes) add_mesh(moving);
    for (const MovingSolid& moving : obstacles.solids) {
      if ((moving.layers & spec_.params.collision_mask) != 0)
        add(shifted(moving.solid, -position_), moving.owner);
    }
    Limits& limits = sim_.scratch.motion.limits;
    limits.clear();
    for (const PropContact& contact : contacts_) {
      limits.push({contact.normal, contact.gap < -slop_ ? -contact.gap : -max(contact.gap, 0)});
    }
    const std::optional<Vec3> allowed =
        contacts_.full() ? std::nullopt : nearest_allowed(move_, limits.items());
    if (!allowed) return std::nullopt;
    // Only what lies within the box was looked at.
    const Vec3 move = shortened_to(*allowed, length(move_) + 0.01F);
    for (size_t i = contacts_.size(); i-- > 0;) {
      contacts_[i].gap += dot(contacts_[i].normal, move);
      if (contacts_[i].gap > 4 * slop_) contacts_.remove(i);
    }
    return move;
  }

 private:
  void add_mesh(const MovingMesh& moving) {
    uint32_t* ids = sim_.scratch.triangle_ids.data();
    const uint32_t count =
        moving.mesh->gather(shifted(box_, -moving.offset), spec_.params.collision_mask, ids);
    for (const uint32_t id : std::span(ids, count)) {
      add(shifted(moving.mesh->triangles()[id], moving.offset - position_), moving.owner);
    }
  }

  template <class Obstacle>
  void add(const Obstacle& obstacle, const Owner& owner) {
    const auto plane = separating_plane(spec_.solid, obstacle, move_, 4 * slop_);
    if (!plane) return;
    // Many triangles share a plane; the nearest stands for all.
    for (PropContact& known : contacts_) {
      if (known.owner.object != owner.object ||
          length_squared(known.normal - plane->normal) > 1e-10F)
        continue;
      known.gap = min(known.gap, plane->gap);
      return;
    }
    if (!contacts_.full()) contacts_.push({plane->normal, plane->gap, owner});
  }

  const SimView& sim_;
  const PropSpec& spec_;
  Vec3 position_;
  Vec3 move_;
  PropContacts& contacts_;
  float slop_;
  Bounds box_;
};

}  // namespace

std::optional<Vec3> allowed_prop_move(const SimView& sim, uint32_t index, Vec3 move,
                                      uint32_t carrier) {
  return PropMove(sim, index, move).solve(carrier);
}

}  // namespace fpssim
