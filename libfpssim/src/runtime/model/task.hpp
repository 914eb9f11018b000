// How agents see and play a scenario, compiled.
#pragma once

#include "runtime/geometry/kernels.hpp"
#include "runtime/schema/actor_params.hpp"
#include "runtime/schema/sensors.hpp"
#include "runtime/schema/task.hpp"

namespace fpssim {

// Rays that lie close together, and so are traced together.
struct RayTile {
  static constexpr uint32_t capacity = fan_capacity;
  uint32_t first = 0;
  uint32_t count = 0;
  Vec3 axis;  // of a cone that holds them all
  float cos_spread = -1;
  float sin_spread = 0;
};

// Directions are along forward, right and up, and are listed tile by tile.
struct RayPattern {
  std::span<const Vec3> directions;
  std::span<const uint32_t> pixels;  // row by row
  std::span<const RayTile> tiles;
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
  // A camera's, from the camera module.
  void (*draw)(const SimView& sim, uint32_t slot, const SensorSpec& sensor, uint8_t* out) = nullptr;
  const RasterKernels* raster = nullptr;
  std::span<const Skin* const> skins;  // by level
  SensorShape shape;
  uint32_t offset = 0;  // in an observation
};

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
};

enum class RandomTarget : uint32_t { x, y, z, yaw, parameter };

struct RandomRange {
  uint32_t slot = 0;
  RandomTarget what{};
  const Setting* setting = nullptr;  // for a parameter
  uint32_t key = 0;                  // of what is varied; it names the random stream
  double low = 0;
  double high = 0;

  friend bool operator==(const RandomRange&, const RandomRange&) = default;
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

  friend bool operator==(const Randomization& a, const Randomization& b) {
    return std::ranges::equal(a.levels, b.levels) && std::ranges::equal(a.ranges, b.ranges);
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
