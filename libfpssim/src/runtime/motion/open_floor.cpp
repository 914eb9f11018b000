#include "runtime/motion/open_floor.hpp"

#include <algorithm>

// Whether a move is on open floor depends on the body and the level alone: some triangle bears its
// end, and none blocks it. The cache only spares the search that would find that out.

namespace fpssim {
namespace {

// Metres. A wider search finds more triangles, and a narrower one is needed more often.
constexpr float widest_clearing = 0.8F;

constexpr Vec3 upward(Vec3 normal) { return normal.z < 0 ? Vec3{} - normal : normal; }

class Glide {
 public:
  Glide(const ActorParams& params, Motion& motion, const Obstacles& obstacles, const Travel& travel)
      : params_(params),
        motion_(motion),
        level_(*obstacles.level),
        travel_(travel),
        slop_(obstacles.slop),
        radius_(params.body.radius),
        up_(motion.ground_normal),
        move_(onto_ground(travel.move, up_)),
        middle_(motion.position + move_ * 0.5F),
        end_(motion.position + move_),
        needed_(0.5F * length(move_) + margin()) {}

  bool run(MotionScratch& scratch) {
    const Triangle* floor = cached_floor();
    if (floor == nullptr && !is_still_blocked()) floor = search(scratch.surroundings.spare_ids());
    if (floor != nullptr) arrive(*floor);
    return floor != nullptr;
  }

 private:
  float margin() const { return 20 * slop_; }
  const Triangle& triangle(uint32_t id) const { return level_.triangles()[id]; }

  // Along the ground's normal, of the plane that the body stands on with its feet there.
  float height_under(Vec3 feet) const { return dot(up_, feet) + radius_ * (up_.z - 1); }

  float gap_over(const Triangle& floor) const {
    return dot(up_, (end_ - floor.a) + vertical(radius_)) - radius_;
  }

  bool is_parallel(const Triangle& floor) const {
    return length_squared(upward(floor.normal) - up_) <= 1e-10F;
  }

  // The triangle must be parallel to the ground.
  FPSSIM_INLINE bool bears(const Triangle& floor) const {
    const float gap = gap_over(floor);
    return gap >= -2 * slop_ && gap <= 4 * slop_ && covers(floor, end_ + vertical(radius_));
  }

  // No more than the body can move from the middle of its move, along a plane at that height,
  // before it touches `other`. A result above `enough` may be less still.
  float room_before(const Triangle& other, float height, float enough) const {
    const float rise = max(max(dot(up_, other.a), dot(up_, other.b)), dot(up_, other.c)) - height;
    if (rise <= 3.5F * slop_) return unlimited;
    const Capsule body{{}, radius_, body_height(params_.body, motion_.crouched != 0)};
    const Triangle near = shifted(other, -middle_);
    float room = std::sqrt(distance_squared(bounds_of(near), bounds_of(body)));
    if (room <= enough) room = max(room, separation(body, near).gap);
    if (room > enough || rise >= 0.5F * radius_) return room;
    // What barely rises from the floor is met only by the tip of the round foot.
    const float tip = std::sqrt(2 * radius_ * (rise + 2 * slop_)) + 2 * rise / up_.z;
    return max(room, separation({body.bottom() - up_ * radius_, 0, 0}, near).gap - tip);
  }

  bool blocks(const Triangle& other) const {
    return room_before(other, height_under(middle_), needed_) <= needed_;
  }

  const Triangle* cached_floor() const {
    const OpenFloorCache& cache = motion_.open_floor;
    const float spare = cache.radius - needed_;
    if (spare <= 0 || length_squared(middle_ - cache.centre) >= square(spare)) return nullptr;
    const float height = height_under(middle_);
    const float searched = height_under(cache.centre);
    if (height < searched - slop_ || height > searched + slop_) return nullptr;
    for (const uint32_t number : cache.floors) {
      if (number != 0 && bears(triangle(number - 1))) return &triangle(number - 1);
    }
    return nullptr;
  }

  bool is_still_blocked() const {
    const uint32_t number = motion_.open_floor.blocker;
    return number != 0 && blocks(triangle(number - 1));
  }

  // The triangle of the lowest id that bears the move, unless something blocks it.
  const Triangle* search(uint32_t* ids) const {
    OpenFloorCache& cache = motion_.open_floor;
    // After a failure the next search will probably fail too, so it is kept small.
    const float width = (cache.floors[0] != 0 ? widest_clearing : needed_) + margin();
    cache = {};
    const Bounds box = grown(bounds_of(Capsule{middle_, radius_, params_.body.height}), width);
    const std::span<const uint32_t> near(
        ids, level_.gather_crossing(box, params_.body.collision_mask, ids));
    const auto floor = std::ranges::find_if(
        near, [&](uint32_t id) { return is_parallel(triangle(id)) && bears(triangle(id)); });
    if (floor == near.end()) return nullptr;
    // Measured a little lower than the body is, the room holds while rounding moves it up and down.
    const float lowest = height_under(middle_) - slop_;
    float room = width;
    for (const uint32_t id : near) {
      const float own = room_before(triangle(id), lowest, max(room, needed_));
      if (own <= needed_ && blocks(triangle(id))) {
        cache.blocker = id + 1;
        return nullptr;
      }
      room = min(room, own);
    }
    cache = {middle_, room - margin()};
    // On the level it makes no difference which triangle bears the body.
    note_floors(up_.z == 1 ? std::span(floor, near.end()) : near);
    return &triangle(*floor);
  }

  void note_floors(std::span<const uint32_t> ids) const {
    auto& floors = motion_.open_floor.floors;
    size_t count = 0;
    for (const uint32_t id : ids) {
      if (is_parallel(triangle(id)) && std::fabs(gap_over(triangle(id))) < margin())
        floors[count++] = id + 1;
      if (count == floors.size()) return;
    }
  }

  void arrive(const Triangle& floor) {
    const bool moves = travel_.move != Vec3{};
    motion_.position = end_;
    // Rounding would carry it off a slope, a little on each tick.
    if (moves && up_.z < 1) motion_.position.z -= gap_over(floor) / up_.z;
    motion_.velocity = onto_ground(travel_.velocity, up_);
    motion_.peak = motion_.position.z + radius_ * (1 - up_.z);
    motion_.resting = !moves && travel_.velocity == Vec3{} ? 1 : 0;
  }

  const ActorParams& params_;
  Motion& motion_;
  const TriangleMesh& level_;
  const Travel& travel_;
  float slop_;
  float radius_;
  Vec3 up_;
  Vec3 move_;
  Vec3 middle_;
  Vec3 end_;
  float needed_;  // metres of room round the middle
};

}  // namespace

bool move_on_open_floor(const ActorParams& params, Motion& motion, const MoveRequest& request,
                        const Obstacles& obstacles, MotionScratch& scratch) {
  const MovementParams& movement = params.movement;
  if (motion.grounded == 0 || motion.sliding != 0 || motion.ground != 0 || request.jump ||
      movement.mode == MovementMode::fly || motion.ground_normal.z < params.slopes.stand ||
      !obstacles.solids.empty() || !obstacles.meshes.empty())
    return false;
  if (request.slips || !request.media.empty()) return false;
  // In quake mode, sub-steps do not add up to the same as one step.
  if (movement.mode == MovementMode::quake && request.dt * movement.min_update_rate > 1.001F)
    return false;
  const Travel travel =
      drive_on_ground(movement, off_ground(motion.velocity), request.wish, request.dt);
  return length_squared(travel.move) < square(widest_clearing) &&
         Glide(params, motion, obstacles, travel).run(scratch);
}

}  // namespace fpssim
