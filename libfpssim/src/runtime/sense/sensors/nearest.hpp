// For sensors that give the nearest things of one kind, a row each, in the actor's own frame.
#pragma once

#include <algorithm>
#include <bit>
#include <tuple>

#include "runtime/math/sorting.hpp"
#include "runtime/sense/goal_route.hpp"
#include "runtime/sense/sensors/readout.hpp"
#include "runtime/sim/space/cover.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {

// One row's subject.
struct NearbyThing {
  const SimView& sim;
  const Actor& viewer;
  const SensorParams& params;
  SinCos yaw;      // the viewer's
  uint32_t index;  // as given to `consider`
  Vec3 offset;     // from the eye, as a share of the range
  Angles angles;   // degrees from the viewer's facing, and above level
  mutable std::optional<GoalRoute> route = std::nullopt;  // once a field has asked for it

  Vec3 velocity_share(Vec3 velocity) const { return in_frame(velocity, yaw) / params.max_speed; }
};

// clang-format off
inline constexpr std::tuple place_fields{
    FPSSIM_READING("present", 1),
    FPSSIM_READING("distance", length(it.offset)),
    FPSSIM_READING("bearing", it.angles.yaw / 180),
    FPSSIM_READING("elevation", (it.angles.pitch - it.viewer.pitch) / 180),
    FPSSIM_READING("forward", it.offset.x),
    FPSSIM_READING("right", it.offset.y),
    FPSSIM_READING("up", it.offset.z),
};
// clang-format on

inline SensorShape row_for_each_thing(const SensorSpec& sensor, const Model& /*model*/) {
  return {{static_cast<uint32_t>(sensor.params.count), field_count(sensor)}, 2};
}

class NearestThings {
 public:
  NearestThings(const SimView& sim, uint32_t slot, const SensorSpec& sensor)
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

  // For a caller that has already judged what is in view.
  void take_all_as_seen() { checks_view_ = false; }

  // The readings begin with `place_fields`.
  template <class Readings, class PointOf>
  void write(const Readings& readings, PointOf point_of, float* out) {
    const auto is_visible = [&](Vec3 eye, uint32_t index) {
      return !is_covered(sim_, ray_between(eye, point_of(index)), sensor_.params.mask);
    };
    write(readings, point_of, is_visible, out);
  }

  // For things that are more than a point.
  template <class Readings, class PointOf, class IsVisible>
  void write(const Readings& readings, PointOf point_of, IsVisible is_visible, float* out) {
    const SensorParams& params = sensor_.params;
    float* const end = out + params.count * sensor_.fields.size();
    const bool needs_angles =
        params.fov < 360 || wants(sensor_, bearing_field) || wants(sensor_, elevation_field);
    // The bits of a distance order as it does.
    sort_distinct(std::span(candidates_), [](const Candidate& candidate) {
      return uint64_t{std::bit_cast<uint32_t>(candidate.distance_squared)} << 32U | candidate.id;
    });
    for (size_t first = 0; first < candidates_.size() && out != end; first += lane_count) {
      const size_t count = std::min(lane_count, candidates_.size() - first);
      Lanes<Vec3> offsets;
      for (size_t i = 0; i < count; ++i)
        offsets[i] = in_frame(point_of(candidates_[first + i].slot) - eye_, yaw_);
      const Lanes<Angles> angles = needs_angles ? angles_at(offsets, count) : Lanes<Angles>{};
      for (size_t i = 0; i < count && out != end; ++i) {
        const uint32_t index = candidates_[first + i].slot;
        if (checks_view_ && 2 * std::fabs(angles[i].yaw) > params.fov) continue;
        if (checks_view_ && params.visible_only && !is_visible(eye_, index)) continue;
        const NearbyThing thing{sim_,     viewer_, params, yaw_, index, offsets[i] / params.range,
                                angles[i]};
        out = write_fields(sensor_, readings, thing, out);
      }
    }
    std::fill(out, end, 0.0F);
  }

 private:
  static constexpr size_t bearing_field = 2;
  static constexpr size_t elevation_field = 3;

  // A bearing grows to the left.
  static Lanes<Angles> angles_at(Lanes<Vec3> offsets, size_t count) {
    for (Vec3& offset : offsets) offset.y = 0 - offset.y;
    return angles_of(offsets, count);
  }

  const SimView& sim_;
  const SensorSpec& sensor_;
  const Actor& viewer_;
  Vec3 eye_;
  SinCos yaw_;
  BoundedList<Candidate>& candidates_;
  bool checks_view_ = true;
};

}  // namespace fpssim
