#include "motion/glide.hpp"

#include <algorithm>

namespace fpssim {
namespace {

// A wider search finds more triangles, and a narrower one is needed more often.
constexpr float widest_clearing = 0.8F;
// After a search has failed, the next waits until the body has come this far.
constexpr float distance_between_tries = 0.25F;

constexpr Vec3 upward(Vec3 normal) { return normal.z < 0 ? Vec3{} - normal : normal; }

class Glide {
 public:
  Glide(const ActorParams& params, Motion& motion, const Obstacles& obstacles)
      : params_(params),
        motion_(motion),
        level_(*obstacles.level),
        slop_(obstacles.slop),
        radius_(params.body.radius) {}

  bool run(const Travel& travel, MotionScratch& scratch) {
    const Vec3 end = motion_.position + onto_ground(travel.move, motion_.ground_normal);
    Clearing& clearing = motion_.clearing;
    const bool is_inside = is_in(clearing, motion_.position) && is_in(clearing, end);
    if (is_inside && clearing.triangle == 0) return false;
    if (!is_inside || !is_still_borne(end)) {
      clearing = survey(end, scratch.surroundings.spare_ids());
      if (clearing.triangle == 0) return false;
    }
    arrive(end, travel);
    return true;
  }

 private:
  static bool is_in(const Clearing& clearing, Vec3 feet) {
    return length_squared(feet - clearing.centre) < square(clearing.radius);
  }

  float gap_over(const Triangle& floor, Vec3 feet) const {
    return dot(motion_.ground_normal, (feet - floor.a) + vertical(radius_)) - radius_;
  }

  // The number is a triangle's id + 1.
  bool is_borne(uint32_t number, Vec3 end) const {
    if (number > level_.triangles().size()) return false;
    const Triangle& floor = level_.triangles()[number - 1];
    if (length_squared(upward(floor.normal) - motion_.ground_normal) > 1e-10F) return false;
    const float gap = gap_over(floor, end);
    return gap >= -2 * slop_ && gap <= 4 * slop_ && covers(floor, end + vertical(radius_));
  }

  bool is_still_borne(Vec3 end) const {
    const Clearing& clearing = motion_.clearing;
    if (motion_.ground_normal.z != 1 || end.z != clearing.centre.z ||
        clearing.triangle > level_.triangles().size())
      return is_borne(clearing.triangle, end);
    // On the level, nothing but its place has changed since the survey.
    const Triangle& floor = level_.triangles()[clearing.triangle - 1];
    const auto side = [&](Vec3 from, Vec3 to) {
      return cross(to - from, end - from).z * floor.normal.z;
    };
    return min(min(side(floor.a, floor.b), side(floor.b, floor.c)), side(floor.c, floor.a)) >= 0;
  }

  // No more than the distance that the body can move along the floor before it touches `other`.
  float room_before(const Triangle& other, const Triangle& floor, float enough) const {
    const Vec3 up = motion_.ground_normal;
    const float rise = max(max(dot(up, other.a - floor.a), dot(up, other.b - floor.a)),
                           dot(up, other.c - floor.a));
    if (rise <= slop_) return enough;
    const Capsule body{{}, radius_, body_height(params_.body, motion_.crouched != 0)};
    const Triangle near = shifted(other, -motion_.position);
    if (distance_squared(bounds_of(near), bounds_of(body)) >= square(enough)) return enough;
    if (rise >= 0.5F * radius_) return separation(body, near).gap;
    // What barely rises from the floor is met only by the tip of the round foot.
    const float tip = std::sqrt(2 * radius_ * (rise + 2 * slop_)) + 2 * rise / up.z;
    return separation({body.bottom() - up * radius_, 0, 0}, near).gap - tip;
  }

  Clearing survey(Vec3 end, uint32_t* ids) const {
    const Vec3 feet = motion_.position;
    const Clearing none{feet, distance_between_tries};
    const float margin = 20 * slop_;
    const float width = widest_clearing + margin;
    const Vec3 up = motion_.ground_normal;
    const float climb = width * length(horizontal(up)) + margin;
    const Bounds box =
        grown(bounds_of(Capsule{feet, radius_, params_.body.height}), Vec3{width, width, climb});
    const std::span<const uint32_t> near(
        ids, level_.gather_crossing(box, params_.body.collision_mask, ids));
    const auto floor =
        std::find_if(near.begin(), near.end(), [&](uint32_t id) { return is_borne(id + 1, end); });
    if (floor == near.end()) return none;
    const float needed = distance(feet, end) + margin;
    float room = width;
    for (const uint32_t id : near) {
      room = min(room, room_before(level_.triangles()[id], level_.triangles()[*floor], room));
      if (room <= needed) return none;
    }
    return {feet, room - margin, *floor + 1};
  }

  void arrive(Vec3 end, const Travel& travel) {
    const Triangle& floor = level_.triangles()[motion_.clearing.triangle - 1];
    const Vec3 up = motion_.ground_normal;
    const bool moves = travel.move != Vec3{};
    // Rounding would carry it off a slope, a little on each tick.
    if (moves && up.z < 1) end.z -= gap_over(floor, end) / up.z;
    motion_.position = end;
    motion_.velocity = onto_ground(travel.velocity, up);
    motion_.peak = end.z + radius_ * (1 - up.z);
    motion_.resting = !moves && travel.velocity == Vec3{} ? 1 : 0;
  }

  const ActorParams& params_;
  Motion& motion_;
  const TriangleMesh& level_;
  float slop_;
  float radius_;
};

}  // namespace

bool glide(const ActorParams& params, Motion& motion, const MoveRequest& request,
           const Obstacles& obstacles, MotionScratch& scratch) {
  const MovementParams& movement = params.movement;
  if (motion.grounded == 0 || motion.sliding != 0 || motion.ground != 0 || request.jump ||
      movement.mode == MovementMode::fly || motion.ground_normal.z < params.slopes.stand ||
      !obstacles.solids.empty() || !obstacles.meshes.empty())
    return false;
  const Travel travel =
      drive_on_ground(movement, off_ground(motion.velocity), request.wish, request.dt);
  return length_squared(travel.move) < square(widest_clearing) &&
         Glide(params, motion, obstacles).run(travel, scratch);
}

}  // namespace fpssim
