#include "schema/sensors.hpp"

#include "schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;
using Group = SensorParams;

constexpr Param kind_row = custom("kind", "Which sensor it is. Required.");
constexpr Param fields_row = custom("fields", "A list of the numbers to give; by default all.");
constexpr Param classes_row =
    custom("classes",
           "A list of classes, each to have a channel of 0 and 1 in place of the class number.");
constexpr Param range_row = real(FPSSIM_KEY(range), 50, 0.01, 100'000, "m",
                                 "How far it senses. Distances are fractions of this.");
constexpr Param mask_row = layers(FPSSIM_KEY(mask), all_layers, "The layers that block its sight.");
constexpr Param pitch_row =
    real(FPSSIM_KEY(pitch), 0, -90, 90, "degrees", "Tilts it upward from the view.");
constexpr Param follow_row =
    flag(FPSSIM_KEY(follow_pitch), true, "Whether it tilts as the actor looks up and down.");
constexpr Param count_row =
    whole(FPSSIM_KEY(count), 4, 1, 1024, "How many of the nearest to give.");
constexpr Param all_round_row =
    real(FPSSIM_KEY(fov), 360, 0, 360, "degrees", "The horizontal angle within which it senses.");
constexpr Param visible_row =
    flag(FPSSIM_KEY(visible_only), true, "Whether to leave out what is hidden from the eye.");

constexpr Param speed_row(double fallback) {
  return real(FPSSIM_KEY(max_speed), fallback, 0.01, 1000, "m/s",
              "Velocities are fractions of this.");
}

constexpr std::array self_keys{kind_row, fields_row, speed_row(10)};
constexpr std::array ray_keys{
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
constexpr std::array image_keys{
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
constexpr std::array<Text, 3> teams{"all", "enemies", "friends"};
constexpr std::array actor_keys{
    kind_row,      fields_row,
    count_row,     choice(FPSSIM_KEY(team), 0, teams, "Whom it senses."),
    range_row,     all_round_row,
    visible_row,   mask_row,
    speed_row(10),
};
constexpr std::array projectile_keys{kind_row,      fields_row,  count_row, range_row,
                                     all_round_row, visible_row, mask_row,  speed_row(50)};
constexpr std::array pickup_keys{kind_row,      fields_row,  count_row, range_row,
                                 all_round_row, visible_row, mask_row};
constexpr std::array route_keys{
    kind_row, fields_row,
    real(FPSSIM_KEY(range), 100, 0.01, 100'000, "m", "The distance is a fraction of this.")};

constexpr std::array<ParamGroup, sensor_kind_names.size()> tables{{
    {"task.sensors.self", self_keys},
    {"task.sensors.rays", ray_keys},
    {"task.sensors.image", image_keys},
    {"task.sensors.actors", actor_keys},
    {"task.sensors.projectiles", projectile_keys},
    {"task.sensors.pickups", pickup_keys},
    {"task.sensors.route", route_keys},
    {"task.sensors.global", self_keys},
}};

constexpr auto self_fields =
    std::to_array<Text>({"alive", "health", "ammo", "magazine", "ready", "weapon_slot",
                         "velocity_forward", "velocity_right", "velocity_up", "grounded",
                         "crouched", "pitch", "yaw_cos", "yaw_sin", "x", "y", "z", "time_left"});
constexpr auto actor_fields = std::to_array<Text>(
    {"present", "distance", "bearing", "elevation", "forward", "right", "up", "velocity_forward",
     "velocity_right", "velocity_up", "enemy", "health", "facing_forward", "facing_right"});
constexpr auto pickup_fields =
    std::to_array<Text>({"present", "distance", "bearing", "elevation", "forward", "right", "up",
                         "health", "ammo", "weapon"});
constexpr auto route_fields =
    std::to_array<Text>({"reachable", "distance", "forward", "right", "up"});
constexpr auto global_fields =
    std::to_array<Text>({"alive", "self", "enemy", "health", "ammo", "x", "y", "z", "velocity_x",
                         "velocity_y", "velocity_z", "pitch", "yaw_cos", "yaw_sin"});

}  // namespace

const ParamGroup& sensor_table(SensorKind kind) { return tables.at(static_cast<size_t>(kind)); }

std::span<const std::string_view> field_names(SensorKind kind) {
  switch (kind) {
    case SensorKind::self: return self_fields;
    case SensorKind::actors: return actor_fields;
    case SensorKind::projectiles: return std::span(actor_fields).first(11);
    case SensorKind::pickups: return pickup_fields;
    case SensorKind::route: return route_fields;
    case SensorKind::global: return global_fields;
    default: return {};
  }
}

}  // namespace fpssim
