#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include "runtime/math/functions.hpp"
#include "walks.hpp"

namespace fpssim::bench {
namespace {

// fpssim's defaults.
constexpr float step_height = 0.3F;
constexpr float gravity = 1.5F * 9.8F;
constexpr float steepest_ground = 50;

constexpr Vec3 feet_to_centre = vertical(body_height / 2);

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }

std::unique_ptr<btTriangleMesh> to_bullet(std::span<const Triangle> triangles) {
  auto mesh = std::make_unique<btTriangleMesh>();
  for (const Triangle& t : triangles) {
    mesh->addTriangle(to_bullet(t.a), to_bullet(t.b), to_bullet(t.c));
  }
  return mesh;
}

// Only the controller runs on each tick: there is no dynamics world to step.
class BulletWalker : public Walker {
 public:
  explicit BulletWalker(std::span<const Triangle> triangles) : triangles_(to_bullet(triangles)) {
    broadphase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
    level_.setCollisionShape(&level_shape_);
    world_.addCollisionObject(&level_, btBroadphaseProxy::StaticFilter,
                              btBroadphaseProxy::CharacterFilter);
    body_.setCollisionShape(&capsule_);
    body_.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    world_.addCollisionObject(&body_, btBroadphaseProxy::CharacterFilter,
                              btBroadphaseProxy::StaticFilter);
    controller_.setGravity(to_bullet(vertical(-gravity)));
    controller_.setMaxSlope(btRadians(steepest_ground));
  }

  bool place(Vec3 feet) override {
    controller_.reset(&world_);
    controller_.warp(to_bullet(feet + feet_to_centre));
    // Resetting empties the body's own list of neighbours; a new proxy fills it again.
    world_.refreshBroadphaseProxy(&body_);
    return true;
  }

  void face(float yaw) override {
    controller_.setWalkDirection(to_bullet(view_direction(yaw, 0) * (walk_speed / tick_rate)));
  }

  void step() override { controller_.updateAction(&world_, 1.0F / tick_rate); }

  Vec3 feet() const override {
    const btVector3& middle = body_.getWorldTransform().getOrigin();
    return Vec3{middle.x(), middle.y(), middle.z()} - feet_to_centre;
  }

 private:
  std::unique_ptr<btTriangleMesh> triangles_;
  btBvhTriangleMeshShape level_shape_{triangles_.get(), /*useQuantizedAabbCompression=*/true};
  btCapsuleShapeZ capsule_{body_radius, body_height - 2 * body_radius};
  btCollisionObject level_;
  btPairCachingGhostObject body_;
  btGhostPairCallback ghost_pairs_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
  btKinematicCharacterController controller_{&body_, &capsule_, step_height, to_bullet(unit_z)};
};

}  // namespace

std::shared_ptr<Walker> bullet_walker(std::span<const Triangle> triangles) {
  return std::make_shared<BulletWalker>(triangles);
}

}  // namespace fpssim::bench
