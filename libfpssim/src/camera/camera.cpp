#include "camera/camera.hpp"

#include "camera/pictures/picture.hpp"
#include "camera/raster/kernels.hpp"
#include "runtime/sense/sensor_type.hpp"

namespace fpssim {

void attach_camera(SensorSpec& sensor, std::string_view simd_target) {
  // By PictureKind.
  static constexpr std::array<decltype(sensor.draw), 4> drawers{nullptr, draw_view, draw_image,
                                                                draw_map};
  sensor.draw = drawers.at(static_cast<size_t>(sensor.type->picture));
  sensor.raster = &raster::kernels_for(simd_target);
}

}  // namespace fpssim
