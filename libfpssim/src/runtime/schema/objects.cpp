#include "runtime/schema/objects.hpp"

#include <algorithm>

#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;

template <size_t A, size_t B>
constexpr std::array<Param, A + B> joined(const std::array<Param, A>& a,
                                          const std::array<Param, B>& b) {
  std::array<Param, A + B> all;
  std::copy(b.begin(), b.end(), std::copy(a.begin(), a.end(), all.begin()));
  return all;
}

constexpr Param name_key_row =
    custom("name", "Unique among actors and things; by default its kind and number.", "text");

constexpr Param enabled_row = custom("enabled", "With false, it starts disabled.", "flag");
constexpr Param copies_row = custom("copies",
                                    "How many more like it `spawn_object` can have out at once; by "
                                    "default 8 if a trigger makes them.",
                                    "whole");

namespace form {
using Group = ShapeParams;
constexpr std::array<Text, 3> shapes{"box", "sphere", "cylinder"};
constexpr std::array keys{
    name_key_row,
    enabled_row,
    copies_row,
    choice(FPSSIM_KEY(shape), 0, shapes, "It stays upright."),
    custom("position", "The middle of its underside.", "point"),
    custom("min", "With `max`: a box's corners, in place of `position` and `size`.", "point"),
    custom("max", "The opposite corner.", "point"),
    vector(FPSSIM_KEY(size), Vec3{1, 1, 1}, 0.01, 20'000, "m", "Of a box."),
    real(FPSSIM_KEY(radius), 0.5, 0.01, 10'000, "m", "Of a sphere or a cylinder."),
    real(FPSSIM_KEY(height), 1, 0.01, 20'000, "m", "Of a cylinder."),
    real(FPSSIM_KEY(yaw), 0, -1e6, 1e6, "degrees", "Of a box."),
};
}  // namespace form

namespace prop {
using Group = PropParams;
constexpr std::array keys = joined(
    form::keys,
    std::array{
        vector(FPSSIM_KEY(velocity), Vec3{}, -500, 500, "m/s", "At the start."),
        real(FPSSIM_KEY(mass), 20, 0.001, 1e9, "kg", "What pushes and shots work against."),
        real(FPSSIM_KEY(friction), 0.5, 0, 1000, "", "Coulomb friction on whatever it lies on."),
        real(FPSSIM_KEY(health), null, 0.001, 1e8, "",
             "The damage that destroys it; null for none."),
        layers(FPSSIM_KEY(layers), 1, "The layers that it is on."),
        layers(FPSSIM_KEY(collision_mask), all_layers, "Layers that block it."),
        custom("color", R"(For cameras, such as "#c04020".)", "text"),
    });
}  // namespace prop

namespace platform {
using Group = PlatformParams;
constexpr std::array<Text, 2> paths{"ping_pong", "loop"};
constexpr std::array<Text, 6> triggers{"always", "stand", "near", "zone", "use", "manual"};
constexpr std::array keys{
    name_key_row,
    enabled_row,
    custom("min", "With `max`: a box, where the platform starts.", "point"),
    custom("max", "The opposite corner.", "point"),
    custom("boxes", "Further parts, as in a level.", "list[level.boxes]"),
    custom("ramps", "Further parts, as in a level.", "list[level.ramps]"),
    custom("stairs", "Further parts, as in a level.", "list[level.stairs]"),
    custom("meshes", "Further parts, as in a level.", "list[level.meshes]"),
    custom("waypoints",
           "Offsets from where it starts, visited in order. Required unless it has a `hinge` "
           "or is `manual`.",
           "list[point]"),
    custom("hinge", "A point on the upright axis that it swings about, in place of `waypoints`.",
           "point"),
    real(FPSSIM_KEY(swing), 90, -360, 360, "degrees",
         "With a `hinge`: how far it turns to the left."),
    real(FPSSIM_KEY(speed), 2, 0.001, max_platform_speed, "m/s",
         "Between waypoints; with a `hinge`, that of its far edge."),
    duration(FPSSIM_KEY(wait), 0, "At the start and at each waypoint."),
    choice(FPSSIM_KEY(path), 0, paths,
           "From the last waypoint, back the same way or straight home."),
    choice(
        FPSSIM_KEY(trigger), 0, triggers,
        "What sends it on one round: an actor on it, near it or in `zone`, which also hold it at "
        "the last waypoint, or `use`. With `manual`, only `open`, `close` and `move_platform` move "
        "it."),
    real(FPSSIM_KEY(trigger_range), 2, 0, 1000, "m", "For `near`: from where it starts."),
    custom("zone", "The name of the zone that triggers it.", "text"),
    layers(FPSSIM_KEY(layers), 1, "The layers of the box that `min` and `max` give."),
    custom("color", R"(For cameras, such as "#c04020".)", "text"),
};
}  // namespace platform

namespace zone {
using Group = ZoneParams;
constexpr std::array<Text, 8> kinds{"sensor",   "goal",    "hurt",   "launch",
                                    "teleport", "control", "ladder", "water"};
constexpr std::array keys = joined(
    form::keys,
    std::array{
        custom("points", "A convex hull, in place of a shape.", "list[point]"),
        choice(FPSSIM_KEY(kind), 0, kinds, "What it does besides reporting `enter` and `leave`."),
        real(FPSSIM_KEY(damage), 1, 0, 1e9, "",
             "For `hurt`: on entering, and again after each `interval`."),
        duration(FPSSIM_KEY(interval), 1, "For `hurt`."),
        vector(FPSSIM_KEY(velocity), Vec3{0, 0, 10}, -500, 500, "m/s",
               "For `launch`: replaces the actor's."),
        custom("target",
               "For `teleport`: where the feet go. For `launch`, in place of `velocity`: the top "
               "of a flight from the middle of the zone.",
               "point"),
        real(FPSSIM_KEY(target_yaw), null, -1e6, 1e6, "degrees",
             "For `teleport`; null keeps the actor's."),
        custom("exits", "For `teleport`, in place of `target`: each trip takes one at random.",
               "list[zones.exits]"),
        real(FPSSIM_KEY(exit_speed), 0, 0, 500, "m/s",
             "For `teleport`: it comes out at this speed, the way that it then faces."),
        whole(FPSSIM_KEY(team), null, 0, 1e9, "The only team that it notices; null for all."),
        layers(FPSSIM_KEY(mask), all_layers, "The layers of the actors that it notices."),
    });
}  // namespace zone

namespace zone_exit {
using Group = ExitParams;
constexpr std::array keys{
    required(point(FPSSIM_KEY(target), "Where the feet go.")),
    real(FPSSIM_KEY(target_yaw), null, -1e6, 1e6, "degrees", "null for the zone's."),
};
}  // namespace zone_exit

namespace pickup {
using Group = PickupParams;
constexpr std::array<Text, 6> kinds{"health", "ammo", "weapon", "item", "armor", "power_up"};
constexpr std::array keys{
    name_key_row,
    enabled_row,
    copies_row,
    choice(FPSSIM_KEY(kind), 0, kinds,
           "An actor takes it only if it has a use for it, or if it is an `item` or a `power_up`."),
    custom("position", R"(A point on the floor, or "random" for a new one each time. Required.)",
           "point | 'random'"),
    real(FPSSIM_KEY(amount), null, 0, 1e8, "", "Health, armour or rounds; null for a full load."),
    flag(FPSSIM_KEY(overheal), false,
         "Whether health fills past `health.max`, by `health.overheal`."),
    custom("ammo_type", "The only type that its rounds are for. It makes the kind `ammo`.", "text"),
    custom(
        "effect",
        R"(A built-in's name, or the taker's parameters by path, each with a value or {"times": 2}. )"
        "Without a `kind`, it makes it `power_up`.",
        "text | map[any]"),
    duration(FPSSIM_KEY(duration), 30, "Of the `effect`."),
    custom("weapon", "A built-in's name or a weapon's keys. It makes the kind `weapon`.",
           "text | weapon"),
    real(FPSSIM_KEY(radius), 0.5, 0, 1000, "m", "A body this near takes it."),
    duration(FPSSIM_KEY(respawn_delay), null, "Until it is back; null for never."),
    flag(FPSSIM_KEY(players_only), true, "Whether only players take it."),
};
}  // namespace pickup

namespace spawner {
using Group = SpawnerParams;
constexpr std::array<Text, 3> modes{"waves", "keep", "timer"};
constexpr std::array keys{
    name_key_row,
    enabled_row,
    custom("actor", "What it makes: an entry as in `actors`, without `name` or `count`. Required.",
           "actors"),
    choice(FPSSIM_KEY(mode), 0, modes,
           "A wave comes `interval` after the last was wiped out, after any loss (to make up the "
           "count), or after the last came."),
    whole(FPSSIM_KEY(count), 1, 1, max_actors, "Actors in the first wave, or the number to keep."),
    whole(FPSSIM_KEY(growth), 0, 0, max_actors, "Added to the count with each wave."),
    whole(FPSSIM_KEY(waves), null, 1, 1e6, "How many waves; null for no end."),
    whole(FPSSIM_KEY(total), null, 1, 1e9, "How many actors in all; null for no end."),
    duration(FPSSIM_KEY(start), 0, "Until the first wave."),
    duration(FPSSIM_KEY(interval), 1, "See `mode`."),
};
}  // namespace spawner

namespace team_flag {
using Group = FlagParams;
constexpr std::array keys{
    name_key_row,
    enabled_row,
    required(whole(FPSSIM_KEY(team), null, 0, 1e9, "Whose it is.")),
    custom("position", "Its home, a point on the floor. Required.", "point"),
    real(FPSSIM_KEY(radius), 0.6, 0, 1000, "m", "A player's body this near touches it."),
};
}  // namespace team_flag

}  // namespace

constinit const ParamGroup prop_table{"props", prop::keys};
constinit const ParamGroup platform_table{"platforms", platform::keys};
constinit const ParamGroup zone_table{"zones", zone::keys};
constinit const ParamGroup exit_table{"zones.exits", zone_exit::keys};
constinit const ParamGroup pickup_table{"pickups", pickup::keys};
constinit const ParamGroup flag_table{"flags", team_flag::keys};
constinit const ParamGroup spawner_table{"spawners", spawner::keys};

}  // namespace fpssim
