#include "compiler/import/gltf/gltf_transform.hpp"

#include <Eigen/Geometry>

#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

bool is_given(std::span<const double> numbers, size_t count, const std::string& name) {
  if (numbers.empty() || numbers.size() == count) return !numbers.empty();
  throw Error("a " + name + " has " + std::to_string(count) + " numbers, not " +
              std::to_string(numbers.size()));
}

Eigen::Vector3d turned(const GltfTransform& transform, const Eigen::Vector3d& v) {
  return transform.col(0) * v.x() + transform.col(1) * v.y() + transform.col(2) * v.z();
}

// Dividing by the squared length keeps a rounded quaternion from scaling the mesh, and needs no
// square root, so a quarter turn stays exact.
GltfTransform from_quaternion(double x, double y, double z, double w) {
  const double size = x * x + y * y + z * z + w * w;
  if (size == 0) return GltfTransform::Identity();
  const double s = 2 / size;
  return GltfTransform{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), 0},
                       {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), 0},
                       {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), 0}};
}

}  // namespace

GltfTransform transform_from_parts(std::span<const double> translation,
                                   std::span<const double> rotation,
                                   std::span<const double> scale) {
  GltfTransform made = GltfTransform::Identity();
  if (is_given(rotation, 4, "rotation")) {
    made = from_quaternion(rotation[0], rotation[1], rotation[2], rotation[3]);
  }
  if (is_given(scale, 3, "scale")) {
    GltfTransform scaling = GltfTransform::Zero();
    scaling.diagonal() = Eigen::Vector3d::Map(scale.data());
    made = composed(made, scaling);
  }
  if (is_given(translation, 3, "translation"))
    made.col(3) = Eigen::Vector3d::Map(translation.data());
  return made;
}

GltfTransform transform_from_matrix(std::span<const double> matrix) {
  if (!is_given(matrix, 16, "matrix")) return GltfTransform::Identity();
  const Eigen::Matrix4d whole(matrix.data());
  if (!(whole.row(3) - Eigen::RowVector4d::UnitW()).isZero(1e-4)) {
    throw Error("the last row of a matrix must be 0, 0, 0, 1; glTF lists it column by column");
  }
  return whole.topRows<3>();
}

Eigen::Vector3d transformed(const GltfTransform& transform, const Eigen::Vector3d& point) {
  return turned(transform, point) + transform.col(3);
}

GltfTransform composed(const GltfTransform& outer, const GltfTransform& inner) {
  GltfTransform made;
  for (int i = 0; i < 3; ++i) made.col(i) = turned(outer, inner.col(i));
  made.col(3) = transformed(outer, inner.col(3));
  return made;
}

bool mirrors(const GltfTransform& transform) {
  const Eigen::Vector3d volume =
      transform.col(0).cwiseProduct(transform.col(1).cross(transform.col(2)));
  return volume.x() + volume.y() + volume.z() < 0;
}

}  // namespace fpssim
