#include "schema/actor_params.hpp"

#include <algorithm>
#include <vector>

#include "io/error.hpp"
#include "io/text.hpp"
#include "math/functions.hpp"
#include "schema/name_key.hpp"

namespace fpssim {
namespace {

constexpr std::array groups{ActorGroup{&body_table, offsetof(ActorParams, body)},
                            ActorGroup{&movement_table, offsetof(ActorParams, movement)},
                            ActorGroup{&health_table, offsetof(ActorParams, health)},
                            ActorGroup{&brain_table, offsetof(ActorParams, brain)},
                            ActorGroup{&animation_table, offsetof(ActorParams, animation)}};

// Sorted by key, and held in place so that first use allocates nothing.
struct SettingList {
  std::array<Setting, 128> items;
  size_t count = 0;

  SettingList() {
    for (const ActorGroup& group : groups) add(group);
    add({&weapon_table, 0});
    std::sort(items.begin(), items.begin() + count,
              [](const Setting& a, const Setting& b) { return a.key < b.key; });
  }

  void add(const ActorGroup& group) {
    for (const Param& param : group.table->params) {
      if (param.type == ParamType::custom || param.type == ParamType::offsets) continue;
      const auto key = static_cast<uint32_t>(name_key(param.name, name_key(group.table->name)));
      items.at(count++) = {&param, group.table, group.offset, key};
    }
  }
};

}  // namespace

std::span<const ActorGroup> actor_groups() { return groups; }

SlopeLimits slope_limits(const MovementParams& movement) {
  // A slope built at exactly the limit counts as within it, whatever the rounding.
  constexpr float benefit = 1e-5F;
  const float wall = sin_cos(movement.max_slope_angle).cos;
  const float walk = movement.slope_sliding ? sin_cos(movement.max_static_angle).cos : wall;
  const float grip = 1 / std::sqrt(1 + square(movement.friction));
  return {max(max(walk, wall), grip) - benefit, wall - benefit,
          sin_cos(movement.step_cancel_angle).cos - benefit};
}

std::span<const Setting> settings() {
  static const SettingList list;
  return {list.items.data(), list.count};
}

const Setting& require_setting(const std::string& path) {
  std::vector<std::string> names;
  for (const Setting& setting : settings()) {
    names.push_back(std::string(setting.table->name) + "." + std::string(setting.param->name));
    if (names.back() == path) return setting;
  }
  if (path == "weapon.muzzles" || path == "brain.markers" || path == "brain.states") {
    throw Error(path + " cannot be changed at run time; use a changed scenario");
  }
  std::sort(names.begin(), names.end());
  const std::vector<std::string_view> known(names.begin(), names.end());
  throw Error("unknown parameter " + in_quotes(path) + "; " + suggestion(path, known));
}

const Setting* find_setting(uint32_t key) {
  const std::span<const Setting> all = settings();
  const auto found =
      std::partition_point(all.begin(), all.end(), [&](const Setting& s) { return s.key < key; });
  return found != all.end() && found->key == key ? &*found : nullptr;
}

}  // namespace fpssim
