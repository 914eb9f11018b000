
#include "runtime/schema/actor_params.hpp"

#include <algorithm>

#include "runtime/math/functions.hpp"
#include "runtime/schema/name_key.hpp"

namespace fpssim {
namespace {

constexpr std::array groups{ActorGroup{&body_table, offsetof(ActorParams, body)},
                            ActorGroup{&movement_table, offsetof(ActorParams, movement)},
                            ActorGroup{&health_table, offsetof(ActorParams, health)},
                            ActorGroup{&brain_table, offsetof(ActorParams, brain)},
                            ActorGroup{&animation_table, offsetof(ActorParams, animation)}};

uint32_t key_of(std::string_view group, std::string_view name) {
  return static_cast<uint32_t>(name_key(name, name_key(group)));
}

Setting setting_for(const Param& param, const ActorGroup& group) {
  Setting setting{&param, group.table, group.offset, key_of(group.table->name, param.name)};
  setting.follows = setting.key == key_of("weapon", "range");
  for (size_t i = 0; i < dependencies.size(); ++i) {
    const Dependency& dependency = dependencies.at(i);
    if (setting.key == key_of(dependency.group, dependency.leader))
      setting.leads = static_cast<int32_t>(i);
    setting.follows |= setting.key == key_of(dependency.group, dependency.key);
  }
  return setting;
}

// Sorted by key, and held in place so that first use allocates nothing.
struct SettingList {
  std::array<Setting, 192> items;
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
      items.at(count++) = setting_for(param, group);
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

const Setting* find_setting(uint32_t key) {
  const std::span<const Setting> all = settings();
  const auto found =
      std::partition_point(all.begin(), all.end(), [&](const Setting& s) { return s.key < key; });
  return found != all.end() && found->key == key ? &*found : nullptr;
}

const Setting& setting_named(std::string_view group, std::string_view name) {
  return *find_setting(key_of(group, name));
}

float real_of(const ActorParams& params, const Setting& setting) {
  return load_param<float>(*setting.param,
                           reinterpret_cast<const std::byte*>(&params) + setting.group_offset);
}

std::optional<KeyClash> find_clash(const ActorParams& params) {
  for (const KeyOrder& order : key_orders) {
    const float low = real_of(params, setting_named(order.group, order.low));
    const float high = real_of(params, setting_named(order.group, order.high));
    if (high < order.factor * low) return KeyClash{&order, low, high};
  }
  return std::nullopt;
}

void follow_leader(size_t dependency, const InheritedValues& inherited, ActorParams& params) {
  const std::optional<float> own = inherited.at(dependency);
  if (!own) return;
  const auto& [group, key, leader, follow] = dependencies.at(dependency);
  const Setting& follower = setting_named(group, key);
  store_param(*follower.param, reinterpret_cast<std::byte*>(&params) + follower.group_offset,
              follow(*own, real_of(params, setting_named(group, leader))));
}

void follow_kind(WeaponKind before, WeaponParams& weapon) {
  constexpr float touch_range = 0.05F;
  const bool is_touch = weapon.kind == WeaponKind::touch;
  if (is_touch == (before == WeaponKind::touch)) return;
  weapon.range = is_touch ? touch_range : defaults<WeaponParams>(weapon_table, 1).range;
}

}  // namespace fpssim
