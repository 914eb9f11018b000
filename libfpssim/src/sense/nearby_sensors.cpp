#include "sense/nearby_sensors.hpp"

#include <algorithm>
#include <bit>

#include "math/sorting.hpp"
#include "sense/readout.hpp"
#include "sim/pickups.hpp"
#include "sim/shapes.hpp"
#include "sim/trace.hpp"

namespace fpssim {
namespace {

// Every row begins with where the thing is.
constexpr size_t place_fields = 7;
constexpr size_t bearing_field = 2;
constexpr size_t elevation_field = 3;

class Nearby {
 public:
  Nearby(const Sim& sim, uint32_t slot, const SensorSpec& sensor)
      : sim_(sim),
        sensor_(sensor),
        viewer_(sim.actor(slot)),
        eye_(eye_of(sim, slot)),
        yaw_(sin_cos(viewer_.yaw)),
        candidates_(sim.scratch.candidates) {
    candidates_.clear();
  }

  // Of two at one distance, the lower `order` comes first.
  void consider(uint32_t index, uint32_t order, Vec3 point) {
    const float distance_squared = length_squared(point - eye_);
    if (distance_squared <= square(sensor_.params.range))
      candidates_.push_back({distance_squared, order, index});
  }

  // `rest_of` gives the fields that follow those of the place.
  template <class PointOf, class RestOf>
  void write(PointOf point_of, RestOf rest_of, float* out) {
    const SensorParams& params = sensor_.params;
    float* const end = out + params.count * sensor_.fields.size();
    const bool needs_angles =
        params.fov < 360 || wants(sensor_, bearing_field) || wants(sensor_, elevation_field);
    // The bits of a distance order as it does.
    sort_distinct(std::span(candidates_), [](const Candidate& candidate) {
      return uint64_t{std::bit_cast<uint32_t>(candidate.distance_squared)} << 32U | candidate.id;
    });
    for (size_t first = 0; first < candidates_.size() && out != end; first += several) {
      const size_t count = std::min(several, candidates_.size() - first);
      Several<Vec3> offsets;
      for (size_t i = 0; i < count; ++i)
        offsets[i] = in_frame(point_of(candidates_[first + i].slot) - eye_, yaw_);
      const Several<Angles> angles = needs_angles ? angles_at(offsets, count) : Several<Angles>{};
      for (size_t i = 0; i < count && out != end; ++i) {
        const uint32_t index = candidates_[first + i].slot;
        if (2 * std::fabs(angles[i].yaw) > params.fov) continue;
        if (params.visible_only &&
            is_covered(sim_, ray_between(eye_, point_of(index)), params.mask))
          continue;
        Fields fields = place_of(offsets[i], angles[i]);
        if (sensor_.field_bits >> place_fields != 0)
          std::ranges::copy(rest_of(index), fields.begin() + place_fields);
        out = write_fields(sensor_, fields, out);
      }
    }
    std::fill(out, end, 0.0F);
  }

  Vec3 own_frame(Vec3 v) const { return in_frame(v, yaw_); }
  Vec3 velocity_share(Vec3 velocity) const {
    return own_frame(velocity) / sensor_.params.max_speed;
  }
  bool is_enemy(int32_t team) const { return team != viewer_.team; }

 private:
  // A bearing grows to the left.
  static Several<Angles> angles_at(Several<Vec3> offsets, size_t count) {
    for (Vec3& offset : offsets) offset.y = 0 - offset.y;
    return angles_of(offsets, count);
  }

  Fields place_of(Vec3 offset, Angles angles) const {
    const Vec3 share = offset / sensor_.params.range;
    const float elevation = angles.pitch - viewer_.pitch;
    return {1, length(share), angles.yaw / 180, elevation / 180, share.x, share.y, share.z};
  }

  const Sim& sim_;
  const SensorSpec& sensor_;
  const Actor& viewer_;
  Vec3 eye_;
  SinCos yaw_;
  std::vector<Candidate>& candidates_;
};

}  // namespace

void sense_actors(const Sim& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  Nearby nearby(sim, slot, sensor);
  const auto point_of = [&](uint32_t other) { return middle_of(sim, other); };
  for (uint32_t other = 0; other < sim.slot_count(); ++other) {
    const Actor& actor = sim.actor(other);
    const TeamChoice unwanted =
        nearby.is_enemy(actor.team) ? TeamChoice::friends : TeamChoice::enemies;
    if (actor.alive() && other != slot && sensor.params.team != unwanted)
      nearby.consider(other, actor.id, point_of(other));
  }
  const auto rest_of = [&](uint32_t other) {
    const Actor& actor = sim.actor(other);
    const Vec3 velocity = nearby.velocity_share(actor.motion.velocity);
    const Vec3 facing = nearby.own_frame(forward_axis(sin_cos(actor.yaw)));
    return std::array{velocity.x,
                      velocity.y,
                      velocity.z,
                      as_number(nearby.is_enemy(actor.team)),
                      health_share(sim, other),
                      facing.x,
                      facing.y};
  };
  nearby.write(point_of, rest_of, out);
}

void sense_projectiles(const Sim& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  Nearby nearby(sim, slot, sensor);
  const std::span<const Projectile> projectiles = sim.state.projectiles();
  const auto point_of = [&](uint32_t index) { return projectiles[index].position; };
  for (uint32_t i = 0; i < projectiles.size(); ++i) nearby.consider(i, i, point_of(i));
  const auto rest_of = [&](uint32_t index) {
    const Vec3 velocity = nearby.velocity_share(projectiles[index].velocity);
    return std::array{velocity.x, velocity.y, velocity.z,
                      as_number(nearby.is_enemy(projectiles[index].attack.team))};
  };
  nearby.write(point_of, rest_of, out);
}

void sense_pickups(const Sim& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  Nearby nearby(sim, slot, sensor);
  const std::vector<PickupSpec>& specs = sim.objects().pickups;
  const std::span<const Pickup> pickups = sim.state.rows<Pickup>();
  const auto point_of = [&](uint32_t index) { return pickup_solid(pickups[index]).centre; };
  for (uint32_t i = 0; i < specs.size(); ++i) {
    if (pickups[i].available != 0) nearby.consider(i, i, point_of(i));
  }
  const auto rest_of = [&](uint32_t index) {
    std::array<float, 3> kinds{};
    kinds.at(static_cast<size_t>(specs[index].params.kind)) = 1;
    return kinds;
  };
  nearby.write(point_of, rest_of, out);
}

}  // namespace fpssim
