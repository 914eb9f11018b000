#include "camera/camera.hpp"

#include <algorithm>

#include "camera/scene/figures.hpp"
#include "camera/scene/things.hpp"
#include "runtime/sim/space/objects.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {
namespace {

// The same as an `image` sensor's.
Lens lens_of(const SimView& sim, uint32_t slot, const SensorParams& params) {
  const Actor& actor = sim.actor(slot);
  const SinCos yaw = sin_cos(actor.yaw);
  const SinCos tilt = sin_cos((params.follow_pitch ? actor.pitch : 0) + params.pitch);
  const SinCos half = sin_cos(params.fov / 2);
  const float focal = 0.5F * static_cast<float>(params.columns) * half.cos / half.sin;
  return {.eye = eye_of(sim, slot),
          .forward = forward_axis(yaw) * tilt.cos + vertical(tilt.sin),
          .right = right_axis(yaw),
          .down = forward_axis(yaw) * tilt.sin - vertical(tilt.cos),
          .focal = focal,
          .pitch = 1 / focal};
}

PixelFormat format_of(const SensorSpec& sensor, const Theme& theme) {
  PixelFormat format{.range = sensor.params.range, .fog = theme.sky.horizon};
  format.offsets.fill(PixelFormat::absent);
  for (const uint32_t channel : sensor.fields) {
    format.offsets[channel] = format.pixel_bytes;
    format.pixel_bytes += static_cast<int32_t>(camera_channel_bytes(channel));
  }
  format.row_bytes = static_cast<size_t>(format.pixel_bytes) * sensor.params.columns;
  return format;
}

void draw_meshes(const Stage& stage, Canvas& canvas, const SensorSpec& sensor) {
  const RasterKernels& kernels = *sensor.raster;
  const SimView& sim = stage.sim;
  const Vec3 eye = canvas.lens.eye;
  MeshLooks looks = stage.theme.level;
  looks.colors = sim.geometry().colors;
  looks.skin = sensor.skins[sim.game().level];
  kernels.draw_mesh(canvas, looks.skin != nullptr ? looks.skin->mesh : sim.geometry().opaque, eye,
                    stage.params.mask, looks);
  looks = stage.theme.platforms;
  for (uint32_t index = 0; index < sim.objects().platforms.size(); ++index) {
    const PlatformSpec& spec = sim.objects().platforms[index];
    const MovingMesh moving = platform_mesh(sim, index);
    const Bounds bounds = bounds_of(moving);
    if (!sim.is_enabled(spec) ||
        !stage.painter.may_show(upright(centre(bounds), extent(bounds) * 0.5F + splat(0.01F))))
      continue;
    looks.colors = spec.colors;
    looks.instance = object_instance(spec.id);
    kernels.draw_mesh(canvas, *moving.mesh, eye - moving.offset, stage.params.mask, looks);
  }
}

void draw_picture(const SimView& sim, uint32_t slot, const SensorSpec& sensor, uint8_t* out) {
  const RasterKernels& kernels = *sensor.raster;
  const SensorParams& params = sensor.params;
  const Theme theme = theme_for(sim.level().theme, sim.game().seed);
  const PixelFormat format = format_of(sensor, theme);
  Canvas canvas;
  canvas.lens = lens_of(sim, slot, params);
  Stage stage{sim, slot, params, theme, {canvas, kernels, theme.level.sun}};
  for (int32_t top = 0; top < params.rows; top += block_rows * tile_side) {
    for (int32_t left = 0; left < params.columns; left += block_columns * tile_side) {
      const int32_t width = std::min(params.columns - left, block_columns * tile_side);
      const int32_t height = std::min(params.rows - top, block_rows * tile_side);
      canvas.left = 0.5F * static_cast<float>(2 * left + 1 - params.columns);
      canvas.top = 0.5F * static_cast<float>(2 * top + 1 - params.rows);
      canvas.columns = (width + tile_side - 1) / tile_side;
      canvas.rows = (height + tile_side - 1) / tile_side;
      kernels.clear(canvas);
      draw_meshes(stage, canvas, sensor);
      kernels.draw_sky(canvas, theme.sky);
      draw_zones(stage);
      draw_actors(stage);
      draw_objects(stage);
      draw_shots(stage);
      if (params.weapon) draw_held_weapon(stage, canvas.lens);
      kernels.write(canvas, format, width, height,
                    out + top * format.row_bytes + static_cast<size_t>(left) * format.pixel_bytes);
    }
  }
}

}  // namespace

void attach_camera(SensorSpec& sensor, std::string_view simd_target,
                   std::span<const Skin* const> skins) {
  sensor.skins = skins;
  sensor.draw = draw_picture;
  sensor.raster = &raster_kernels(simd_target);
}

}  // namespace fpssim
