// `camera` and `map`: their keys and shapes. The camera module, which a build may leave out, draws
// them.
#include "runtime/sense/sensor_type.hpp"
#include "runtime/sense/sensors/sensor_keys.hpp"

namespace fpssim {
namespace {

SensorShape pixels_of_channels(const SensorSpec& sensor, const Model& /*model*/) {
  uint32_t bytes = 0;
  for (const uint32_t channel : sensor.fields) bytes += camera_channel_bytes(channel);
  return {{static_cast<uint32_t>(sensor.params.rows), static_cast<uint32_t>(sensor.params.columns),
           bytes},
          3};
}

void sense_picture(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  const auto [height, width, channels] = sensor.shape.sizes;
  // The last number may have bytes to spare.
  out[(size_t{height} * width * channels - 1) / sizeof(float)] = 0;
  sensor.draw(sim, slot, sensor, out);
}

constexpr auto camera_keys = [] {
  using namespace sensor_keys;
  return std::array{
      kind_row,
      whole({"width", offsetof(Group, columns)}, 160, 1, 4096, "In pixels, which are square."),
      whole({"height", offsetof(Group, rows)}, 120, 1, 4096, "In pixels."),
      channels_row,
      real(FPSSIM_KEY(fov), 90, 1, 170, "degrees", "From the left edge to the right."),
      pitch_row,
      follow_row,
      real(FPSSIM_KEY(range), 50, 0.01, 100'000, "m",
           "The `depth` that is given as 255. It sees farther than this."),
      mask_row,
      flag(FPSSIM_KEY(weapon), false, "Whether it shows the weapon in the actor's hand."),
      relative_colors_row,
  };
}();

constexpr auto map_keys = [] {
  using namespace sensor_keys;
  return std::array{
      kind_row,
      whole({"width", offsetof(Group, columns)}, 64, 1, 4096, "In pixels, which are square."),
      whole({"height", offsetof(Group, rows)}, 64, 1, 4096, "In pixels."),
      channels_row,
      real(FPSSIM_KEY(range), 20, 0.01, 100'000, "m",
           "From the actor to the left and right edges, and from its eye to the lowest floor."),
      flag(FPSSIM_KEY(follow_yaw), true, "Whether the actor faces the top; otherwise +Y does."),
      flag(FPSSIM_KEY(seen_only), false,
           "Whether to show only the places that the player has seen."),
      flag(FPSSIM_KEY(overview), false,
           "For spectators: whether to show every actor and shot, and the whole level if it is "
           "within `range`."),
      layers(FPSSIM_KEY(mask), all_layers, "The layers that it shows."),
      relative_colors_row,
  };
}();

}  // namespace

extern constinit const SensorType camera_sensor{
    .table = {"task.sensors.camera", camera_keys},
    .shape = pixels_of_channels,
    .sense = sense_picture,
    .field_source = FieldSource::channels,
    .picture = PictureKind::view,
};

extern constinit const SensorType map_sensor{
    .table = {"task.sensors.map", map_keys},
    .shape = pixels_of_channels,
    .sense = sense_picture,
    .field_source = FieldSource::channels,
    .picture = PictureKind::map,
};

}  // namespace fpssim
