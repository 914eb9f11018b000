// The `camera` sensor: the order in which its picture is drawn.
#include "camera/pictures/lens.hpp"
#include "camera/pictures/picture.hpp"
#include "camera/scene/figures.hpp"
#include "camera/scene/things.hpp"
#include "camera/scene/zones.hpp"
#include "runtime/sim/space/objects.hpp"

namespace fpssim {
namespace {

void draw_meshes(const Stage& stage, Canvas& canvas, const SensorSpec& sensor) {
  const RasterKernels& kernels = *sensor.raster;
  const SimView& sim = stage.sim;
  const Vec3 eye = canvas.lens.eye;
  MeshLooks looks = stage.theme.level;
  looks.colors = sim.geometry().colors;
  looks.skin = sensor.skins[level_index(sim.model, sim.game().level)];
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

}  // namespace

void draw_view(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  const RasterKernels& kernels = *sensor.raster;
  const SensorParams& params = sensor.params;
  const Theme theme = theme_for(sim.level().theme, sim.game().seed);
  Canvas canvas;
  canvas.lens = lens_of(sim, slot, params);
  Stage stage{{sim, slot, params}, theme, {canvas, kernels, theme.level.sun}};
  for_each_block(canvas, params.columns, params.rows, [&](const BlockPlace& place) {
    kernels.clear(canvas);
    draw_meshes(stage, canvas, sensor);
    kernels.draw_sky(canvas, theme.sky);
    draw_zones(stage);
    draw_actors(stage);
    draw_objects(stage);
    draw_shots(stage);
    if (params.weapon) draw_held_weapon(stage, canvas.lens);
    write_block(canvas, place, sensor, theme.sky.horizon, out);
  });
}

}  // namespace fpssim
