// What a sensor's keys mean for the rasteriser.
#pragma once

#include "camera/raster/kernels.hpp"
#include "runtime/math/view_frame.hpp"
#include "runtime/sim/space/shapes.hpp"

namespace fpssim {

inline Lens lens_of(const SimView& sim, uint32_t slot, const SensorParams& params) {
  const Actor& actor = sim.actor(slot);
  const ViewFrame view =
      view_frame(actor.yaw, (params.follow_pitch ? actor.pitch : 0) + params.pitch);
  const SinCos half = sin_cos(params.fov / 2);
  const float focal = 0.5F * static_cast<float>(params.columns) * half.cos / half.sin;
  return {.eye = eye_of(sim, slot),
          .forward = view.forward,
          .right = view.right,
          .down = -view.up,
          .focal = focal,
          .pitch = 1 / focal};
}

// Writes a block of a picture of bytes, and spoils the canvas. Far things fade into `fog`.
inline void write_block(Canvas& canvas, const BlockPlace& place, const SensorSpec& sensor,
                        Color fog, float* out) {
  PixelFormat format{.range = sensor.params.range, .fog = fog};
  format.offsets.fill(PixelFormat::absent);
  for (const uint32_t channel : sensor.fields) {
    format.offsets[channel] = format.pixel_bytes;
    format.pixel_bytes += static_cast<int32_t>(camera_channel_bytes(channel));
  }
  format.row_bytes = static_cast<size_t>(format.pixel_bytes) * sensor.params.columns;
  sensor.raster->write(canvas, format, place.width, place.height,
                       reinterpret_cast<uint8_t*>(out) + place.top * format.row_bytes +
                           static_cast<size_t>(place.left) * format.pixel_bytes);
}

}  // namespace fpssim
