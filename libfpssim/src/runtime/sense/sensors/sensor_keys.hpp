// The rows that the tables of several kinds of sensor share.
#pragma once

#include "runtime/schema/parameter_rows.hpp"
#include "runtime/schema/sensors.hpp"

namespace fpssim::sensor_keys {

using namespace rows;
using Group = SensorParams;

inline constexpr Param kind_row = custom("kind", "Which sensor it is. Required.");
inline constexpr Param fields_row =
    custom("fields", "A list of the numbers to give; by default all but a few rare ones.");
inline constexpr Param classes_row =
    custom("classes",
           "A list of classes, each to have a channel of 0 and 1 in place of the class number.");
inline constexpr Param range_row = real(FPSSIM_KEY(range), 50, 0.01, 100'000, "m",
                                        "How far it senses. Distances are fractions of this.");
inline constexpr Param mask_row =
    layers(FPSSIM_KEY(mask), all_layers, "The layers that block its sight.");
inline constexpr Param pitch_row =
    real(FPSSIM_KEY(pitch), 0, -90, 90, "degrees", "Tilts it upward from the view.");
inline constexpr Param follow_row =
    flag(FPSSIM_KEY(follow_pitch), true, "Whether it tilts as the actor looks up and down.");
inline constexpr Param count_row =
    whole(FPSSIM_KEY(count), 4, 1, 1024, "How many of the nearest to give.");
inline constexpr Param all_round_row =
    real(FPSSIM_KEY(fov), 360, 0, 360, "degrees", "The horizontal angle within which it senses.");
inline constexpr Param visible_row =
    flag(FPSSIM_KEY(visible_only), true, "Whether to leave out what is hidden from the eye.");
inline constexpr Param channels_row =
    custom("channels", "In the order wanted; by default `color`, which is three bytes.",
           "list['color' | 'gray' | 'depth' | 'class' | 'instance']");
inline constexpr Param relative_colors_row =
    flag(FPSSIM_KEY(relative_colors), false,
         "Whether the actor's own team is always blue, and all others red.");

inline constexpr std::array<std::string_view, 3> team_choices{"all", "enemies", "friends"};

constexpr Param speed_row(double fallback) {
  return real(FPSSIM_KEY(max_speed), fallback, 0.01, 1000, "m/s",
              "Velocities are fractions of this.");
}

}  // namespace fpssim::sensor_keys
