// One body's move through its surroundings. Every pass keeps to the planes of what it touches and
// sweeps against the rest, so no pass can enter or cross a surface.
#pragma once

#include <optional>

#include "runtime/motion/projection.hpp"
#include "runtime/motion/surroundings.hpp"
#include "runtime/schema/actor_params.hpp"

namespace fpssim {

using Limits = FixedList<Limit, 2 * contact_room + 16>;

// A thread's working memory for moves.
struct MotionScratch {
  MotionScratch(size_t triangle_room, size_t solid_room, Arena& arena)
      : surroundings(triangle_room, solid_room, arena) {}

  Surroundings surroundings;
  Contacts at_start;
  Contacts in_pass;
  Contacts at_end;
  Limits limits;
};

// What a body stands or slides on.
struct Ground {
  Vec3 normal;
  Vec3 point;
  float low = 0;  // the range of heights of that face, beyond which it is not extended
  float high = 0;
  Owner owner;
  bool standable = false;
  bool is_riser = false;  // the leaning side of a step, which ends at `high`

  float height_of(Vec3 p) const {
    const float rise = -dot(horizontal(normal), p - point) / normal.z;
    return p.z - clamp(point.z + rise, low, high);
  }
};

// Positions are relative to where the move began.
struct Outcome {
  Vec3 feet;
  Vec3 velocity;
  std::optional<Ground> ground;
  float unspent = 0;  // the part of a fall's move that was left when it landed
};

struct Mover {
  const ActorParams& params;
  Capsule shape;
  MotionScratch& scratch;

  Surroundings& around() const { return scratch.surroundings; }
  float slop() const { return around().slop(); }
  // A contact this near bears weight and stops a velocity.
  bool presses(const Contact& contact, Vec3 feet) const { return contact.gap(feet) <= 4 * slop(); }

  void find_contacts(Vec3 feet, Contacts& out) const {
    around().find_contacts(shape.at(feet), max_kept_contacts, out);
  }
  std::optional<SweepHit> sweep(Vec3 feet, Vec3 move, const Contacts& known) const {
    return around().sweep(shape.at(feet), move, known.items());
  }
  GroundFaces ground_faces(const Contact& contact) const {
    return around().ground_faces(contact, params.slopes.stand, params.body.contact_mask);
  }
  int32_t rounds(const Contacts& contacts) const {
    return contacts.found > params.movement.heavy_contacts ? 1
                                                           : params.movement.collision_iterations;
  }
  // A body may keep up with an obstacle that is moving away.
  float least_speed(const Contact& contact, Vec3 normal) const {
    return min(dot(around().owner(contact).velocity, normal), 0);
  }
};

}  // namespace fpssim
