// The `image` sensor. It gives the bits that casting each of its rays would.
#include <bit>

#include "camera/pictures/lens.hpp"
#include "camera/pictures/picture.hpp"
#include "camera/scene/painter.hpp"
#include "runtime/sense/sensors/ray_targets.hpp"
#include "runtime/sim/space/objects.hpp"

namespace fpssim {
namespace {

void trace_meshes(const SimView& sim, RayCanvas& canvas, const SensorSpec& sensor) {
  const RasterKernels& kernels = *sensor.raster;
  const Vec3 eye = canvas.lens.eye;
  kernels.trace_mesh(canvas, sim.geometry().opaque, eye, sensor.params.mask, SeenClass::level);
  for_each_platform(sim, grown(Bounds{eye, eye}, canvas.reach + 1), [&](const MovingMesh& moving) {
    kernels.trace_mesh(canvas, *moving.mesh, eye - moving.offset, sensor.params.mask,
                       SeenClass::platform);
  });
}

void trace_target(const RayTargets& targets, RayTarget& target, RayCanvas& canvas,
                  const RasterKernels& kernels) {
  const Solid& solid = target.solid;
  const Vec3 offset = solid.centre - canvas.lens.eye;
  // Grown by more than any rounding.
  const float margin = 0.01F + 1e-3F * length(offset);
  const Vec3 half = solid.half + Vec3{solid.side_radius, solid.side_radius, 0} +
                    splat(solid.round_radius + margin);
  const std::optional<Cover> cover = cover_of(canvas, upright(solid.centre, half, solid.yaw));
  if (!cover || kernels.is_hidden(canvas, *cover)) return;
  const Vec3 middle = unrotated(offset, solid.yaw);
  const Slabs box{upright({}, splat(1), solid.yaw).axes, middle - half, middle + half};
  for (int32_t row = cover->top; row <= cover->bottom; ++row) {
    for (int32_t column = cover->left; column <= cover->right; ++column) {
      RayPixels& pixels = canvas.tile(row, column);
      for (uint32_t rays = kernels.rays_through(pixels, box); rays != 0; rays &= rays - 1) {
        const int i = std::countr_zero(rays);
        const Vec3 direction{pixels.directions[0][i], pixels.directions[1][i],
                             pixels.directions[2][i]};
        if (targets.shortens(target, direction, pixels.distances[i]))
          pixels.classes[i] = static_cast<float>(target.seen);
      }
    }
  }
}

}  // namespace

void draw_image(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  const RasterKernels& kernels = *sensor.raster;
  const SensorParams& params = sensor.params;
  RayCanvas canvas;
  canvas.lens = lens_of(sim, slot, params);
  canvas.size = {static_cast<float>(params.columns), static_cast<float>(params.rows), 0};
  canvas.window = image_window(params);
  canvas.range = params.range;
  canvas.reach = image_reach(sensor);
  const RayTargets targets(sim, slot, canvas.reach, params.mask);
  for_each_block(canvas, params.columns, params.rows, [&](const BlockPlace& place) {
    kernels.aim_rays(canvas);
    trace_meshes(sim, canvas, sensor);
    for (RayTarget& target : targets.all()) trace_target(targets, target, canvas, kernels);
    kernels.write_rays(canvas, place, sensor, out);
  });
}

}  // namespace fpssim
