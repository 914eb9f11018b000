#include "runtime/sim/combat/bouncing.hpp"

#include "runtime/geometry/capsule.hpp"
#include "runtime/sim/space/objects.hpp"

namespace fpssim {
namespace {

constexpr int most_bounces = 4;  // in one tick
constexpr float slow = 0.5F;     // m/s: below this it may come to rest, and bounces in silence

// It only ever moves along a ray that was found clear, to a point that is farther from the level
// than rounding can move it. That keeps it on its own side of every surface.
class Bouncer {
 public:
  Bouncer(const Sim& sim, Projectile& projectile, float bounce)
      : sim_(sim), it_(projectile), bounce_(bounce), skin_(0.01F + 16 * sim.geometry().slop) {}

  std::optional<TraceHit> run(Filter filter) {
    const float gravity = is_resting() ? 0 : it_.gravity;
    float time = sim_.model.dt;
    for (int count = 1; count <= most_bounces && time > 0; ++count) {
      const Vec3 fall = vertical(-gravity * time);
      const Vec3 move = (it_.velocity + fall * 0.5F) * time;
      const Ray ray{it_.position, normalized(move, unit_z), length(move)};
      std::optional<TraceHit> strike = trace(sim_, ray, filter);
      if (strike && strike->slot != no_slot) return strike;
      if (!strike) strike = graze_at_end(ray);
      if (!strike) {
        it_.position += move;
        it_.velocity += fall;
        break;
      }
      const float share = ray.length > 0 ? strike->distance / ray.length : 1;
      move_up_to(ray, *strike, it_.velocity + fall * share);
      if (rebound(*strike, count == most_bounces)) break;
      time *= 1 - share;
      // The rest of the tick is flown among things as they now are.
      filter.kind = RayKind::shot;
    }
    return std::nullopt;
  }

 private:
  // Whether it lies on something, and moves as that does.
  bool is_resting() const {
    const bool can_ride = !sim_.objects().platforms.empty() || !sim_.objects().props.empty();
    if (it_.velocity != Vec3{} && !can_ride) return false;
    const Ray down{it_.position + it_.velocity * sim_.model.dt, it_.gravity < 0 ? unit_z : -unit_z,
                   3 * skin_};
    const std::optional<TraceHit> floor = trace_cover(sim_, down, it_.attack.mask);
    return floor && object_velocity(sim_, floor->object) == it_.velocity;
  }

  // A face of the level that is too near the point for rounding to tell its sides apart.
  const Triangle* face_at(Vec3 point) const {
    const float clearance = 4 * sim_.geometry().slop;
    const TriangleMesh& level = sim_.geometry().opaque;
    const std::span<uint32_t> ids = sim_.scratch.triangle_ids;
    const uint32_t count =
        level.gather_crossing(grown(Bounds{point, point}, clearance), it_.attack.mask, ids.data());
    for (const uint32_t id : ids.first(count)) {
      const Triangle& face = level.triangles()[id];
      if (separation(Capsule{point}, face).gap < clearance) return &face;
    }
    return nullptr;
  }

  std::optional<TraceHit> graze_at_end(const Ray& ray) const {
    const Triangle* face = ray.length > 0 ? face_at(ray.at(ray.length)) : nullptr;
    if (face == nullptr) return std::nullopt;
    const bool is_in_front = dot(face->normal, ray.origin - face->a) >= 0;
    return TraceHit{ray.length, ray.at(ray.length), is_in_front ? face->normal : -face->normal};
  }

  // To a skin's depth before the surface, with the speed that its energy gives it there.
  void move_up_to(const Ray& ray, const TraceHit& strike, Vec3 arriving) {
    const float closing = max(-dot(ray.direction, strike.normal), 1e-3F);
    Vec3 place = ray.at(max(strike.distance - skin_ / closing, 0));
    if (face_at(place) != nullptr) place = it_.position;
    const float speed_squared =
        length_squared(it_.velocity) - 2 * it_.gravity * (place.z - it_.position.z);
    it_.velocity = normalized(arriving) * std::sqrt(max(speed_squared, 0));
    it_.position = place;
    if (dot(object_velocity(sim_, strike.object), strike.normal) > 0) keep_ahead_of(strike);
  }

  // Of a face that comes toward it, unless that would press it into the level.
  void keep_ahead_of(const TraceHit& strike) {
    const Ray way = ray_between(it_.position, strike.point + strike.normal * skin_);
    const TriangleMesh& level = sim_.geometry().opaque;
    if (!level.blocks(way.origin, way.direction, way.length, it_.attack.mask) &&
        face_at(way.at(way.length)) == nullptr)
      it_.position = way.at(way.length);
  }

  // Returns whether it has come to rest. One that bounces again and again is wedged.
  bool rebound(const TraceHit& strike, bool is_wedged) {
    const Vec3 carried = object_velocity(sim_, strike.object);
    const Vec3 relative = it_.velocity - carried;
    const float impact = max(-dot(relative, strike.normal), 0);
    if (impact > slow && !std::exchange(has_sounded_, true)) {
      Event& event = sim_.emit(FPS_EVENT_BOUNCE, it_.attack.attacker, 0, strike.point,
                               strike.normal, length(relative));
      event.object = strike.object;
      event.weapon = it_.weapon;
      event.projectile = it_.id;
    }
    const Vec3 away = (relative + strike.normal * (2 * impact)) * bounce_;
    const bool is_floor = strike.normal.z * it_.gravity >= 0.5F * std::fabs(it_.gravity);
    const bool rests = length(away) < slow && (is_floor || is_wedged);
    it_.velocity = rests ? carried : carried + away;
    return rests;
  }

  const Sim& sim_;
  Projectile& it_;
  float bounce_;
  float skin_;  // m
  bool has_sounded_ = false;
};

}  // namespace

std::optional<TraceHit> bounce_along(const Sim& sim, Projectile& projectile, float bounce,
                                     Filter filter) {
  return Bouncer(sim, projectile, bounce).run(filter);
}

}  // namespace fpssim
