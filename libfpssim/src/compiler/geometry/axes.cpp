#include "compiler/geometry/axes.hpp"

#include <Eigen/Geometry>

#include "runtime/math/functions.hpp"

namespace fpssim {
namespace {

Eigen::Vector3d host_vector(Vec3 vector, uint32_t axes) {
  const WorldPoint turned = to_host(to_world(vector, {}), axes);
  return {turned.x, turned.y, turned.z};
}

// The columns are where an unturned object of that engine has its forward, right and up.
Eigen::Matrix3d rest_basis(uint32_t axes) {
  const float yaw = axes == FPS_AXES_Y_UP_RIGHT || axes == FPS_AXES_Y_UP_LEFT ? 90 : 0;
  Eigen::Matrix3d basis;
  basis << host_vector(forward_axis(sin_cos(yaw)), axes),
      host_vector(right_axis(sin_cos(yaw)), axes), host_vector(unit_z, axes);
  return basis;
}

}  // namespace

WorldPoint to_host(WorldPoint point, uint32_t axes) {
  switch (axes) {
    case FPS_AXES_Y_UP_RIGHT: return {point.x, point.z, 0 - point.y};
    case FPS_AXES_Y_UP_LEFT: return {point.x, point.z, point.y};
    case FPS_AXES_Z_UP_LEFT: return {point.x, 0 - point.y, point.z};
    default: return point;
  }
}

WorldPoint from_host(WorldPoint point, uint32_t axes) {
  // The others are mirrors, which undo themselves.
  return axes == FPS_AXES_Y_UP_RIGHT ? WorldPoint{point.x, 0 - point.z, point.y}
                                     : to_host(point, axes);
}

fps_transform make_transform(WorldPoint position, float yaw, float pitch, uint32_t axes) {
  const Vec3 forward = view_direction(yaw, pitch);
  const Vec3 right = right_axis(sin_cos(yaw));
  Eigen::Matrix3d basis;
  basis << host_vector(forward, axes), host_vector(right, axes),
      host_vector(cross(right, forward), axes);
  const Eigen::Quaterniond rotation(basis * rest_basis(axes).transpose());
  const WorldPoint place = to_host(position, axes);
  fps_transform transform{{place.x, place.y, place.z}};
  Eigen::Vector3f::Map(transform.forward) = basis.col(0).cast<float>();
  Eigen::Vector3f::Map(transform.right) = basis.col(1).cast<float>();
  Eigen::Vector3f::Map(transform.up) = basis.col(2).cast<float>();
  Eigen::Vector4f::Map(transform.rotation) = rotation.normalized().coeffs().cast<float>();
  transform.axes = axes;
  return transform;
}

}  // namespace fpssim
