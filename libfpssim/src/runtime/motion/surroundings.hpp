// What lies near one body for the length of one move, and the capsule queries on it.
#pragma once

#include <optional>
#include <span>

#include "runtime/geometry/solid.hpp"
#include "runtime/geometry/triangle_mesh.hpp"
#include "runtime/motion/contact.hpp"

namespace fpssim {

// What an obstacle belongs to.
struct Owner {
  uint32_t actor = 0;
  uint32_t object = 0;
  Vec3 velocity;
};

struct MovingSolid {
  Solid solid;
  uint32_t layers = 0;
  Owner owner;
};

struct MovingMesh {
  const TriangleMesh* mesh = nullptr;
  Vec3 offset;
  Owner owner;
};

// Everything that can block a body, relative to the level's origin.
struct Obstacles {
  const TriangleMesh* level = nullptr;
  std::span<const MovingMesh> meshes;
  std::span<const MovingSolid> solids;
  float slop = 0;  // rounding can move a surface this far
};

// The faces that meet at a contact, since a round body's normal says nothing about an edge's top.
struct GroundFaces {
  Vec3 face_normal;  // of the most level one
  float low = 0;     // its range of heights
  float high = 0;
  bool is_slope = false;  // the contact is part of a walkable surface, not the rim of a ledge
};

struct SweepHit {
  float fraction = 0;
  Contact contact;
};

// Positions are relative to the origin given to `gather`, which keeps them precise anywhere.
class Surroundings {
 public:
  Surroundings(size_t triangle_room, size_t solid_room, Arena& arena);

  void gather(const Obstacles& obstacles, Vec3 origin, const Bounds& reach, uint32_t mask);

  // Room for the id of every triangle, which the next query overwrites.
  uint32_t* spare_ids() { return ids_.data(); }
  float slop() const { return slop_; }
  // The distance within which a contact is reported.
  float touch() const { return 10 * slop_; }
  bool empty() const { return obstacle_count() == 0; }
  const Owner& owner(const Contact& contact) const;
  uint32_t layers(const Contact& contact) const;

  // How far outside a body's radius the top of a leaning face can be, when it is a step high.
  float setback(float radius, float step_height, float least_walkable_z) const;

  // Leaves out obstacles that lie behind another contact's plane, so a seam is never felt.
  void find_contacts(const Capsule& body, int32_t max_contacts, Contacts& out);
  // The first obstacle in the way that `known` does not already keep the body from.
  std::optional<SweepHit> sweep(const Capsule& body, Vec3 move,
                                std::span<const Contact> known) const;
  // Whether the face that the contact is on goes on as far as a point in its plane.
  bool rises_past(const Contact& wall, Vec3 point) const;
  GroundFaces ground_faces(const Contact& contact, float least_walkable_z,
                           uint32_t contact_mask) const;

 private:
  struct NearTriangle {
    Triangle triangle;
    Bounds bounds;
    const Owner* owner;
  };
  // Of four triangles: their bounds and planes.
  struct Outlines {
    Vec3Quad low;
    Vec3Quad high;
    Vec3Quad corner;
    Vec3Quad normal;
  };
  struct NearSolid {
    Solid solid;
    const MovingSolid* source;
  };

  uint32_t obstacle_count() const { return triangle_count_ + solid_count_; }
  bool is_triangle(uint32_t obstacle) const { return obstacle < triangle_count_; }
  const NearSolid& solid(uint32_t obstacle) const { return solids_[obstacle - triangle_count_]; }

  void add_mesh(const TriangleMesh& mesh, Vec3 shift, const Owner& owner, const Bounds& reach,
                uint32_t mask);
  void outline_triangles();
  // In order, the triangles whose bounds and plane the body's axis may come that near on its move.
  template <class Visit>
  void for_each_within(float reach, const Capsule& body, Vec3 move, Visit visit) const;
  Separation separation_from(uint32_t obstacle, const Capsule& body) const;
  bool lies_behind(uint32_t obstacle, const Contact& plane) const;
  bool is_hidden(uint32_t obstacle, std::span<const Contact> planes) const;
  void keep_contact(const Contact& contact, Vec3 feet, int32_t max_contacts, Contacts& out) const;
  std::optional<SweepHit> advance(uint32_t obstacle, const Capsule& body, Vec3 move,
                                  float before) const;

  std::span<uint32_t> ids_;
  std::span<NearTriangle> triangles_;
  std::span<Outlines> outlines_;
  std::span<NearSolid> solids_;
  uint32_t triangle_count_ = 0;
  uint32_t solid_count_ = 0;
  float slop_ = 0;
};

}  // namespace fpssim
