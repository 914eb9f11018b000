// How agents see and play a scenario, compiled.
#pragma once

#include "runtime/geometry/kernels.hpp"
#include "runtime/math/functions.hpp"
#include "runtime/schema/actor_params.hpp"
#include "runtime/schema/messages.hpp"
#include "runtime/schema/sensors.hpp"
#include "runtime/schema/task.hpp"

namespace fpssim {

// Round rays that start at its tip. By default it holds every direction.
struct RayCone {
  Vec3 axis;
  float cos_spread = -1;
  float sin_spread = 0;

  // Whether a sphere at this offset from the tip may reach into it.
  FPSSIM_INLINE bool may_meet(Vec3 offset, float radius) const {
    const float outside = length_squared(offset) - square(radius);
    return outside <= 0 || cos_spread <= 0 ||
           dot(offset, axis) >= cos_spread * std::sqrt(outside) - sin_spread * radius;
  }
};

// Rays that lie close together, and so are traced together.
struct RayTile {
  static constexpr uint32_t capacity = fan_capacity;
  uint32_t first = 0;
  uint32_t count = 0;
  RayCone cone;
};

// Directions are along forward, right and up, and are listed tile by tile.
struct RayPattern {
  std::span<const Vec3> directions;
  std::span<const uint32_t> pixels;  // row by row
  std::span<const RayTile> tiles;
  RayCone cone;
};

// The sizes of a sensor's array, of which there are from one to three.
struct SensorShape {
  std::array<uint32_t, 3> sizes{};
  uint32_t rank = 0;

  const uint32_t* begin() const { return sizes.data(); }
  const uint32_t* end() const { return sizes.data() + rank; }
};

struct RasterKernels;
struct SensorType;
struct Skin;
class SimView;

struct SensorSpec {
  std::string_view name;
  uint32_t kind = 0;  // an index of `sensor_types()`
  const SensorType* type = nullptr;
  SensorParams params{};
  std::span<const std::string_view> field_names;  // all that are on offer
  std::span<const uint32_t> fields;               // indices of those, or of classes
  uint32_t field_bits = 0;                        // the first 32 as a set
  bool numbers_classes = false;                   // one channel holds the class's number
  RayPattern pattern;
  // A picture's, from the camera module.
  void (*draw)(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) = nullptr;
  const RasterKernels* raster = nullptr;
  std::span<const Skin* const> skins;  // by level
  SensorShape shape;
  uint32_t offset = 0;  // in an observation
};

// The width and height of an `image`, in metres at one metre from the eye.
inline Vec3 image_window(const SensorParams& params) {
  const SinCos half = sin_cos(params.fov / 2);
  const float width = 2 * half.sin / half.cos;
  return {width, width * static_cast<float>(params.rows) / static_cast<float>(params.columns), 0};
}

// An image's range is a depth, which the rays at its corners go farthest to reach.
inline float image_reach(const SensorSpec& sensor) {
  return sensor.params.range / sensor.pattern.directions[0].x;
}

// What decides whether a player sees another actor.
struct Looking {
  float range = 0;  // m
  float fov = 0;    // degrees
  uint32_t mask = 0;

  friend bool operator==(const Looking&, const Looking&) = default;
};

inline Looking looking_of(const SensorParams& params) {
  return {params.range, params.fov, params.mask};
}
inline bool needs_sightings(const SensorParams& params) {
  return params.shared || params.remember > 0;
}

struct NamedCommand {
  std::string_view name;
  Command command;
};

struct ActionSpec {
  ActionParams params{};
  float turn_per_tick = 0;
  uint32_t weapon_slots = 0;
  std::span<const Control> controls;      // unless it is discrete
  std::span<const NamedCommand> choices;  // if it is

  size_t size() const { return params.kind == ActionKind::discrete ? 1 : controls.size(); }

  Input input_for(const Command& command) const {
    const auto held = [&](Control button) { return static_cast<uint8_t>(command[button]); };
    return {.forward = command[Control::forward],
            .right = command[Control::right],
            .up = command[Control::up],
            .turn_left = command[Control::turn_left] * turn_per_tick,
            .look_up = command[Control::look_up] * turn_per_tick,
            .jump = held(Control::jump),
            .run = held(Control::run),
            .crouch = held(Control::crouch),
            .fire = held(Control::fire),
            .reload = held(Control::reload),
            .weapon_slot = static_cast<uint16_t>(command[Control::weapon_slot]),
            .use = held(Control::use)};
  }
};

enum class RandomTarget : uint32_t { x, y, z, yaw, parameter };

struct RandomRange {
  uint32_t slot = 0;  // as in an Override
  RandomTarget what{};
  const Setting* setting = nullptr;  // for a parameter
  uint32_t key = 0;                  // of what is varied; it names the random stream
  double low = 0;
  double high = 0;
  uint32_t weapon = 1;  // as in an Override, if the setting is a weapon's
  bool is_logarithmic = false;
  std::span<const double> choices;  // unless it is empty, the only values that are drawn

  friend bool operator==(const RandomRange& a, const RandomRange& b) {
    return a.slot == b.slot && a.key == b.key && a.low == b.low && a.high == b.high &&
           a.is_logarithmic == b.is_logarithmic && std::ranges::equal(a.choices, b.choices);
  }
};

// The ranges of two keys that must stay in order.
struct OrderedRanges {
  const KeyOrder* order = nullptr;
  const RandomRange* low = nullptr;
  const RandomRange* high = nullptr;
};

// What a reset draws by the seed, besides places.
struct Randomization {
  std::span<const uint32_t> levels;  // empty: any
  std::span<const RandomRange> ranges;
  // Of endless levels, a run that is too long to list. Without a count, any.
  uint32_t first_level = 0;
  uint32_t level_count = 0;
  std::span<const RandomRange* const> by_slot;  // the same ranges, in order within each slot

  std::span<const RandomRange* const> ranges_of(uint32_t slot) const {
    return {std::ranges::lower_bound(by_slot, slot, {}, &RandomRange::slot),
            std::ranges::upper_bound(by_slot, slot, {}, &RandomRange::slot)};
  }

  friend bool operator==(const Randomization& a, const Randomization& b) {
    return std::ranges::equal(a.levels, b.levels) && std::ranges::equal(a.ranges, b.ranges) &&
           a.first_level == b.first_level && a.level_count == b.level_count;
  }
};

struct TaskSpec {
  TaskParams params{};
  ActionSpec actions;
  std::span<const SensorSpec> sensors;  // in the order of their names
  uint32_t observation_size = 0;
  bool senses_events = false;
  RewardTerms weights{};
  std::span<const Param* const> terms;  // those that are listed, even at weight 0
  Randomization randomization;

  bool pays_outcome() const { return weights.win != 0 || weights.loss != 0; }
};

}  // namespace fpssim
