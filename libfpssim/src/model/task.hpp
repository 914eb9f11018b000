// How agents see and play a scenario, compiled.
#pragma once

#include <string>
#include <vector>

#include "geometry/kernels.hpp"
#include "schema/actor_params.hpp"
#include "schema/sensors.hpp"
#include "schema/task.hpp"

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
  std::vector<Vec3> directions;
  std::vector<uint32_t> pixels;  // row by row
  std::vector<RayTile> tiles;
};

struct SensorSpec {
  std::string name;
  SensorKind kind{};
  SensorParams params{};
  std::vector<uint32_t> fields;  // indices of its field_names, or of classes
  uint32_t field_bits = 0;       // the same as a set
  bool numbers_classes = false;  // one channel holds the class's number
  RayPattern pattern;
  std::vector<uint32_t> shape;
  uint32_t offset = 0;  // in an observation
};

struct NamedCommand {
  std::string name;
  Command command;
};

struct ActionSpec {
  ActionParams params{};
  float turn_per_tick = 0;
  uint32_t weapon_slots = 0;
  std::vector<Control> controls;      // unless it is discrete
  std::vector<NamedCommand> choices;  // if it is

  size_t size() const { return params.kind == ActionKind::discrete ? 1 : controls.size(); }
};

enum class Varied : uint32_t { x, y, z, yaw, parameter };

struct Variation {
  uint32_t slot = 0;
  Varied what{};
  const Setting* setting = nullptr;  // for a parameter
  uint32_t key = 0;                  // of what is varied; it names the random stream
  double low = 0;
  double high = 0;

  friend bool operator==(const Variation&, const Variation&) = default;
};

// The ranges of two keys that must stay in order.
struct OrderedRanges {
  const KeyOrder* order = nullptr;
  const Variation* low = nullptr;
  const Variation* high = nullptr;
};

// What a reset draws by the seed, besides places.
struct Variety {
  std::vector<uint32_t> levels;  // empty: any
  std::vector<Variation> variations;

  friend bool operator==(const Variety&, const Variety&) = default;
};

struct TaskSpec {
  TaskParams params{};
  ActionSpec actions;
  std::vector<SensorSpec> sensors;  // in the order of their names
  uint32_t observation_size = 0;
  RewardTerms weights{};
  std::vector<const Param*> terms;  // those that are listed, even at weight 0
  Variety variety;

  bool pays_outcome() const { return weights.win != 0 || weights.loss != 0; }
};

}  // namespace fpssim
