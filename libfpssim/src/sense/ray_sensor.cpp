#include "sense/ray_sensor.hpp"

#include "sense/readout.hpp"
#include "sense/sights.hpp"
#include "sim/hit_shapes.hpp"
#include "sim/objects.hpp"
#include "sim/shapes.hpp"

namespace fpssim {
namespace {

class RaySensor {
 public:
  RaySensor(const Sim& sim, uint32_t slot, const SensorSpec& sensor)
      : sim_(sim),
        sensor_(sensor),
        params_(sensor.params),
        body_(body_of(sim, slot)),
        eye_(eye_of(sim, slot)),
        is_image_(sensor.kind == SensorKind::image) {
    const Actor& actor = sim.actor(slot);
    const SinCos yaw = sin_cos(actor.yaw);
    // A fan's own pitch is in its pattern, which keeps a tilted ring of rays level.
    const SinCos tilt =
        sin_cos((params_.follow_pitch ? actor.pitch : 0) + (is_image_ ? params_.pitch : 0));
    forward_ = forward_axis(yaw) * tilt.cos + vertical(tilt.sin);
    right_ = right_axis(yaw);
    up_ = vertical(tilt.cos) - forward_axis(yaw) * tilt.sin;
    // An image's range is a depth, which the rays at its corners go farthest to reach.
    reach_ = is_image_ ? params_.range / sensor.pattern.directions[0].x : params_.range;
    sights_ = gather_sights(sim, slot, reach_, params_.mask);
  }

  void write(const RayTile& tile, float* out) {
    tile_ = &tile;
    axis_ = turned(tile.axis);
    for (uint32_t i = 0; i < tile.count; ++i)
      directions_[i] = turned(sensor_.pattern.directions[tile.first + i]);
    trace_level();
    trace_platforms();
    for (Sight& sight : sights_) {
      if (may_meet(sight.solid.centre, sight.radius)) trace_sight(sight);
    }
    write_channels(out);
  }

 private:
  Vec3 turned(Vec3 v) const { return forward_ * v.x + right_ * v.y + up_ * v.z; }
  std::span<const Vec3> directions() const { return std::span(directions_).first(tile_->count); }

  // Whether the sphere reaches into the tile's cone.
  bool may_meet(Vec3 centre, float radius) const {
    const Vec3 offset = centre - eye_;
    const float outside = length_squared(offset) - square(radius);
    return outside <= 0 || tile_->cos_spread <= 0 ||
           dot(offset, axis_) >=
               tile_->cos_spread * std::sqrt(outside) - tile_->sin_spread * radius;
  }

  void trace_level() {
    sim_.geometry().opaque_mesh().raycast_fan(eye_, directions(), reach_, params_.mask,
                                              hits_.data());
    for (uint32_t i = 0; i < tile_->count; ++i)
      classes_[i] = hits_[i].triangle == no_triangle ? SeenClass::nothing : SeenClass::level;
  }

  void keep(uint32_t ray, float distance, SeenClass seen) {
    if (distance >= hits_[ray].distance) return;
    hits_[ray].distance = distance;
    classes_[ray] = seen;
  }

  void trace_platforms() {
    for (uint32_t index = 0; index < sim_.objects().platforms.size(); ++index) {
      const MovingMesh moving = platform_mesh(sim_, index);
      const Bounds bounds = bounds_of(moving);
      if (!may_meet(centre(bounds), 0.5F * length(extent(bounds)) + 0.01F)) continue;
      for (uint32_t i = 0; i < tile_->count; ++i) {
        const auto hit = moving.mesh->raycast(eye_ - moving.offset, directions_[i],
                                              hits_[i].distance, params_.mask);
        if (hit) keep(i, hit->distance, SeenClass::platform);
      }
    }
  }

  bool is_crowding_actor(const Sight& sight) const {
    return (sight.seen == SeenClass::ally || sight.seen == SeenClass::enemy) &&
           crowds(sight.solid, body_);
  }

  bool meets_hull(const ZoneSpec& zone, const Ray& ray, const SolidHit& hit) const {
    const std::array stretch{ray.at(hit.distance),
                             ray.at(min(hit.exit, ray.length - prop_lead(sim_)))};
    return overlaps({zone.corners, shifted(zone.solid, sim_.local(zone.position))}, {stretch, {}});
  }

  // What is left of a hit on the solid, by the rules for shots.
  std::optional<SolidHit> counted(Sight& sight, const Ray& ray, const SolidHit& hit) const {
    if (sight.hull != nullptr && !meets_hull(*sight.hull, ray, hit)) return std::nullopt;
    if (!sight.core) return hit;
    const Capsule& core = *sight.core;
    if (!sight.is_whole.has_value()) {
      sight.is_whole =
          !is_crowding_actor(sight) && !may_be_cut(sim_, sight.solid, core, eye_, params_.mask);
    }
    if (*sight.is_whole) return hit;
    if (is_crowding_actor(sight) && is_spared(sight.solid, core, ray, body_, ray.direction))
      return std::nullopt;
    return on_own_side(sim_, core, ray, hit, params_.mask);
  }

  void trace_sight(Sight& sight) {
    const float lead = sight.seen == SeenClass::prop ? prop_lead(sim_) : 0;
    const Vec3 offset = sight.solid.centre - eye_;
    const float apart = length(offset);
    // A ray that passes through the sphere is at least this well aligned, whatever the rounding.
    const float least = apart > sight.radius
                            ? std::sqrt(square(apart) - square(sight.radius)) - 1e-6F * apart
                            : -unlimited;
    for (uint32_t i = 0; i < tile_->count; ++i) {
      if (dot(offset, directions_[i]) < least || hits_[i].distance < apart - sight.radius) continue;
      const Ray ray{eye_, directions_[i], hits_[i].distance - lead};
      std::optional<SolidHit> hit = raycast(sight.solid, eye_, ray.direction, ray.length);
      if (hit) hit = counted(sight, ray, *hit);
      if (hit) keep(i, hit->distance, sight.seen);
    }
  }

  void write_channels(float* out) const {
    const RayPattern& pattern = sensor_.pattern;
    const size_t plane = pattern.pixels.size();
    for (uint32_t i = 0; i < tile_->count; ++i) {
      const float along = is_image_ ? pattern.directions[tile_->first + i].x : 1;
      const float share = hits_[i].distance * along / params_.range;
      const bool is_seen = classes_[i] != SeenClass::nothing && share <= 1;
      const auto seen = static_cast<uint32_t>(is_seen ? classes_[i] : SeenClass::nothing);
      float* pixel = out + pattern.pixels[tile_->first + i];
      *pixel = is_seen ? share : 1;
      if (sensor_.numbers_classes) pixel[plane] = static_cast<float>(seen);
      for (const uint32_t wanted : sensor_.fields) *(pixel += plane) = as_number(seen == wanted);
    }
  }

  const Sim& sim_;
  const SensorSpec& sensor_;
  const SensorParams& params_;
  Capsule body_;
  Vec3 eye_;
  bool is_image_;
  Vec3 forward_;
  Vec3 right_;
  Vec3 up_;
  float reach_ = 0;
  std::span<Sight> sights_;

  const RayTile* tile_ = nullptr;
  Vec3 axis_;
  std::array<Vec3, RayTile::capacity> directions_;
  std::array<RayHit, RayTile::capacity> hits_{};
  std::array<SeenClass, RayTile::capacity> classes_{};
};

}  // namespace

void sense_rays(const Sim& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  RaySensor rays(sim, slot, sensor);
  for (const RayTile& tile : sensor.pattern.tiles) rays.write(tile, out);
}

}  // namespace fpssim
