// `rays` and `image`: a channel of distances, and then those of classes.
#include "runtime/math/view_frame.hpp"
#include "runtime/sense/sensor_type.hpp"
#include "runtime/sense/sensors/ray_targets.hpp"
#include "runtime/sense/sensors/readout.hpp"
#include "runtime/sense/sensors/sensor_keys.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

RayCone turned(const RayCone& cone, const ViewFrame& view) {
  return {view.turned(cone.axis), cone.cos_spread, cone.sin_spread};
}

class RaySensor {
 public:
  RaySensor(const SimView& sim, uint32_t slot, const SensorSpec& sensor)
      : sim_(sim),
        sensor_(sensor),
        params_(sensor.params),
        eye_(eye_of(sim, slot)),
        is_image_(sensor.type->rays == RayLayout::image),
        reach_(is_image_ ? image_reach(sensor) : params_.range),
        // A fan's own pitch is in its pattern, which keeps a tilted ring of rays level.
        view_(view_frame(sim.actor(slot).yaw, (params_.follow_pitch ? sim.actor(slot).pitch : 0) +
                                                  (is_image_ ? params_.pitch : 0))),
        targets_(sim, slot, reach_, params_.mask, turned(sensor.pattern.cone, view_)) {}

  void write(const RayTile& tile, float* out) {
    tile_ = &tile;
    cone_ = turned(tile.cone, view_);
    for (uint32_t i = 0; i < tile.count; ++i)
      directions_[i] = view_.turned(sensor_.pattern.directions[tile.first + i]);
    trace_level();
    trace_platforms();
    for (RayTarget& target : targets_.all()) {
      if (cone_.may_meet(target.solid.centre - eye_, target.radius)) trace_target(target);
    }
    write_channels(out);
  }

 private:
  std::span<const Vec3> directions() const { return std::span(directions_).first(tile_->count); }

  void trace_level() {
    sim_.geometry().opaque.raycast_fan(eye_, directions(), reach_, params_.mask, hits_.data());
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
      if (!sim_.is_enabled(sim_.objects().platforms[index])) continue;
      const MovingMesh moving = platform_mesh(sim_, index);
      const Bounds bounds = bounds_of(moving);
      if (!cone_.may_meet(centre(bounds) - eye_, 0.5F * length(extent(bounds)) + 0.01F)) continue;
      for (uint32_t i = 0; i < tile_->count; ++i) {
        const auto hit = moving.mesh->raycast(eye_ - moving.offset, directions_[i],
                                              hits_[i].distance, params_.mask);
        if (hit) keep(i, hit->distance, SeenClass::platform);
      }
    }
  }

  void trace_target(RayTarget& target) {
    const Vec3 offset = target.solid.centre - eye_;
    const float apart = length(offset);
    // A ray that passes through the sphere is at least this well aligned, whatever the rounding.
    const float least = apart > target.radius
                            ? std::sqrt(square(apart) - square(target.radius)) - 1e-6F * apart
                            : -unlimited;
    for (uint32_t i = 0; i < tile_->count; ++i) {
      if (dot(offset, directions_[i]) < least || hits_[i].distance < apart - target.radius)
        continue;
      if (targets_.shortens(target, directions_[i], hits_[i].distance)) classes_[i] = target.seen;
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
      for (const uint32_t wanted : sensor_.fields) *(pixel += plane) = seen == wanted ? 1 : 0;
    }
  }

  const SimView& sim_;
  const SensorSpec& sensor_;
  const SensorParams& params_;
  Vec3 eye_;
  bool is_image_;
  float reach_;
  ViewFrame view_;
  RayTargets targets_;

  const RayTile* tile_ = nullptr;
  RayCone cone_;
  std::array<Vec3, RayTile::capacity> directions_;
  std::array<RayHit, RayTile::capacity> hits_{};
  std::array<SeenClass, RayTile::capacity> classes_{};
};

void sense_rays(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  RaySensor rays(sim, slot, sensor);
  for (const RayTile& tile : sensor.pattern.tiles) rays.write(tile, out);
}

// The rasteriser gives the same bits sooner, but sees nothing that all but touches the eye.
void sense_image(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  const Vec3 eye = eye_of(sim, slot);
  const float room = 0.02F + 1e-3F * image_reach(sensor) / sensor.params.range;
  const Bounds near = grown(Bounds{eye, eye}, room + sim.geometry().slop);
  const auto touches = [&](const TriangleMesh& mesh, Vec3 offset) {
    return mesh.gather_crossing(shifted(near, -offset), sensor.params.mask,
                                sim.scratch.triangle_ids.data()) != 0;
  };
  bool casts = sensor.draw == nullptr || touches(sim.geometry().opaque, {});
  for_each_platform(
      sim, near, [&](const MovingMesh& moving) { casts |= touches(*moving.mesh, moving.offset); });
  (casts ? sense_rays : sensor.draw)(sim, slot, sensor, out);
}

SensorShape channels_of_pixels(const SensorSpec& sensor, const Model& /*model*/) {
  const uint32_t channels = sensor.numbers_classes ? 2 : 1 + field_count(sensor);
  return {{channels, static_cast<uint32_t>(sensor.params.rows),
           static_cast<uint32_t>(sensor.params.columns)},
          3};
}

constexpr auto rays_keys = [] {
  using namespace sensor_keys;
  return std::array{
      kind_row,
      whole(FPSSIM_KEY(columns), 32, 1, 4096, "Rays side by side, from left to right."),
      whole(FPSSIM_KEY(rows), 1, 1, 4096, "Rays above one another, from the top."),
      real(FPSSIM_KEY(fov), 90, 0, 360, "degrees",
           "Cut into equal columns, with a ray in the middle of each."),
      real(FPSSIM_KEY(vertical_fov), 60, 0, 180, "degrees", "Cut into rows likewise."),
      pitch_row,
      follow_row,
      range_row,
      mask_row,
      classes_row,
  };
}();

constexpr auto image_keys = [] {
  using namespace sensor_keys;
  return std::array{
      kind_row,
      whole({"width", offsetof(Group, columns)}, 64, 1, 4096, "In pixels, which are square."),
      whole({"height", offsetof(Group, rows)}, 48, 1, 4096, "In pixels."),
      real(FPSSIM_KEY(fov), 90, 1, 170, "degrees", "From the left edge to the right."),
      pitch_row,
      follow_row,
      range_row,
      mask_row,
      classes_row,
  };
}();

}  // namespace

extern constinit const SensorType rays_sensor{
    .table = {"task.sensors.rays", rays_keys},
    .shape = channels_of_pixels,
    .sense = sense_rays,
    .rays = RayLayout::fan,
};
extern constinit const SensorType image_sensor{
    .table = {"task.sensors.image", image_keys},
    .shape = channels_of_pixels,
    .sense = sense_image,
    .rays = RayLayout::image,
    .picture = PictureKind::image,
};

}  // namespace fpssim
