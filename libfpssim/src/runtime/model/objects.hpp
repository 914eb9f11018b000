// The things in a level. They share one series of ids from 1: props first, then platforms, zones,
// pickups and spawners, and then those of each level.
#pragma once

#include <algorithm>
#include <tuple>

#include "runtime/model/level.hpp"
#include "runtime/model/looks.hpp"
#include "runtime/model/placement.hpp"
#include "runtime/model/power_up_effect.hpp"
#include "runtime/motion/media.hpp"
#include "runtime/schema/objects.hpp"
#include "runtime/schema/rows/body_rows.hpp"
#include "runtime/schema/rows/item_rows.hpp"
#include "runtime/schema/weapon.hpp"

namespace fpssim {

// Shapes are relative to `position`, so that they suit any level's origin.
struct ObjectSpec {
  uint32_t id = 0;
  WorldPoint position;    // m
  uint32_t row = 0;       // its ObjectSwitch
  uint32_t original = 0;  // the id of the object that it is a copy of, or its own
  uint32_t copies = 0;    // they follow it in its list
  ObjectStatus start{};
};

// Each kind of spec has one of these, and a type `Row`: its state, or void if it has none.
struct ObjectKind {
  const ParamGroup& table;  // whose name is the key of its list, such as "props"
  fps_object_kind number;

  std::string_view singular() const { return table.name.substr(0, table.name.size() - 1); }
};

struct PropSpec : ObjectSpec {
  static constexpr ObjectKind kind{prop_table, FPS_OBJECT_PROP};
  using Row = Prop;

  PropParams params;
  Solid solid;
  Color color = no_color;
};

// A platform's shape, as it is turned.
struct PlatformPose {
  TriangleMesh mesh;
  std::span<const Hull> hulls;
};

struct PlatformSpec : ObjectSpec {
  static constexpr ObjectKind kind{platform_table, FPS_OBJECT_PLATFORM};
  using Row = Platform;

  PlatformParams params;
  TriangleMesh mesh;
  std::span<const Hull> hulls;
  std::span<const Vec3> waypoints;  // beginning with its start, at zero
  uint32_t zone = 0;                // an index
  // With a hinge, it is turned in steps: these are all of them, from none to its whole swing.
  std::span<const PlatformPose> poses;
  Vec3 hinge;                     // m from `position`
  float reach = 0;                // m from the hinge to its far edge
  std::span<const Color> colors;  // by triangle; empty if none has one
};

struct ZoneSpec : ObjectSpec {
  static constexpr ObjectKind kind{zone_table, FPS_OBJECT_ZONE};
  using Row = Zone;

  ZoneParams params;
  std::span<const Vec3> corners;
  Solid solid;
  Bounds bounds;
  std::optional<WorldPoint> target;   // of a launch
  std::span<const ExitParams> exits;  // of a teleporter
};

inline bool is_medium(const ZoneSpec& zone) {
  return zone.params.kind == ZoneKind::ladder || zone.params.kind == ZoneKind::water;
}

// Of a ladder or water that is at this position.
inline Medium medium_at(const ZoneSpec& zone, uint32_t index, Vec3 position) {
  return {zone.params.kind == ZoneKind::water ? Medium::Kind::water : Medium::Kind::ladder,
          index,
          {zone.corners, zone.solid},
          position,
          shifted(zone.bounds, position)};
}

// From the middle of the zone, which must have a target.
inline Vec3 rise_to_target(const ZoneSpec& zone) {
  return to_local(zone.target.value_or(zone.position), zone.position) - centre(zone.bounds);
}

// What a launch zone gives a body that falls with this gravity.
inline Vec3 launch_velocity(const ZoneSpec& zone, float gravity) {
  if (!zone.target) return zone.params.velocity;
  const Vec3 rise = rise_to_target(zone);
  const float upward = std::sqrt(2 * max(gravity, 0.01F) * rise.z);
  return horizontal(rise) * (upward / (2 * rise.z)) + vertical(upward);
}

struct PickupSpec : ObjectSpec {
  static constexpr ObjectKind kind{pickup_table, FPS_OBJECT_PICKUP};
  using Row = Pickup;

  PickupParams params;
  bool is_random = false;
  WeaponParams weapon{};
  uint32_t ammo_type = 0;  // the label of its name
  PowerUpEffect effect;
  uint32_t drop = 0;  // unless 0, it waits to be left by an actor who has this among its `drops`
};

struct SpawnerSpec : ObjectSpec {
  static constexpr ObjectKind kind{spawner_table, FPS_OBJECT_SPAWNER};
  using Row = Spawner;

  SpawnerParams params;
  uint32_t profile = 0;
  Placement placement;
};

struct FlagSpec : ObjectSpec {
  static constexpr ObjectKind kind{flag_table, FPS_OBJECT_FLAG};
  using Row = Flag;

  FlagParams params;
};

// An object, with its kind and its index in that kind's list.
struct ObjectRef {
  const ObjectSpec* spec = nullptr;  // null if there is no such object
  fps_object_kind kind{};
  uint32_t index = 0;
};

struct Objects {
  std::span<const PropSpec> props;
  std::span<const PlatformSpec> platforms;
  std::span<const ZoneSpec> zones;
  std::span<const PickupSpec> pickups;
  std::span<const SpawnerSpec> spawners;
  std::span<const FlagSpec> flags;
  bool has_media = false;   // some zone is a ladder or water
  float longest_swing = 0;  // m: the greatest `reach` of a platform

  // Reading, hashing, capacities, views and the reference all walk this list. Ids follow its
  // order, so a new kind goes at its end.
  static constexpr std::tuple lists{&Objects::props,   &Objects::platforms, &Objects::zones,
                                    &Objects::pickups, &Objects::spawners,  &Objects::flags};

  bool is_prop(uint32_t id) const { return id - 1 < props.size(); }
  // The number of platforms if the id is of something else.
  size_t platform_index(uint32_t id) const {
    const auto found = std::partition_point(platforms.begin(), platforms.end(),
                                            [&](const PlatformSpec& spec) { return spec.id < id; });
    return found != platforms.end() && found->id == id ? found - platforms.begin()
                                                       : platforms.size();
  }
};

inline bool has_zone(const Objects& objects, ZoneKind kind) {
  return std::any_of(objects.zones.begin(), objects.zones.end(),
                     [&](const ZoneSpec& zone) { return zone.params.kind == kind; });
}

inline bool has_goal(const Objects& objects) { return has_zone(objects, ZoneKind::goal); }

// Calls visit(list) with a pointer to each of the lists in `Objects`.
template <class Visit>
void for_each_object_kind(Visit visit) {
  std::apply([&](auto... list) { (visit(list), ...); }, Objects::lists);
}

// The type of spec in such a list.
template <class List>
using SpecIn = typename std::remove_reference_t<decltype(Objects{}.*List{})>::value_type;

inline size_t count_of(const Objects& objects) {
  size_t count = 0;
  for_each_object_kind([&](auto list) { count += (objects.*list).size(); });
  return count;
}

inline ObjectRef find_object(const Objects& objects, uint32_t id) {
  ObjectRef found;
  for_each_object_kind([&](auto list) {
    const auto specs = objects.*list;
    const auto spec = std::ranges::lower_bound(specs, id, {}, &ObjectSpec::id);
    if (spec != specs.end() && spec->id == id)
      found = {&*spec, spec->kind.number, static_cast<uint32_t>(spec - specs.begin())};
  });
  return found;
}

}  // namespace fpssim
