#include "level/gltf_transform.hpp"

#include "io/error.hpp"

namespace fpssim {
namespace {

bool is_given(std::span<const double> numbers, size_t count, const std::string& name) {
  if (numbers.empty() || numbers.size() == count) return !numbers.empty();
  throw Error("a " + name + " has " + std::to_string(count) + " numbers, not " +
              std::to_string(numbers.size()));
}

WorldPoint turned(const GltfTransform& transform, WorldPoint p) {
  const auto& [a, b, c, origin] = transform.columns;
  return {a.x * p.x + b.x * p.y + c.x * p.z, a.y * p.x + b.y * p.y + c.y * p.z,
          a.z * p.x + b.z * p.y + c.z * p.z};
}

// Dividing by the squared length keeps a rounded quaternion from scaling the mesh.
GltfTransform from_quaternion(double x, double y, double z, double w) {
  const double size = x * x + y * y + z * z + w * w;
  if (size == 0) return {};
  const double s = 2 / size;
  return {{{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
            {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
            {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
            {}}}};
}

}  // namespace

GltfTransform GltfTransform::from_parts(std::span<const double> translation,
                                        std::span<const double> rotation,
                                        std::span<const double> scale) {
  GltfTransform made;
  if (is_given(rotation, 4, "rotation")) {
    made = from_quaternion(rotation[0], rotation[1], rotation[2], rotation[3]);
  }
  if (is_given(scale, 3, "scale")) {
    made = made * GltfTransform{{{{scale[0], 0, 0}, {0, scale[1], 0}, {0, 0, scale[2]}, {}}}};
  }
  if (is_given(translation, 3, "translation")) {
    made.columns[3] = {translation[0], translation[1], translation[2]};
  }
  return made;
}

GltfTransform GltfTransform::from_matrix(std::span<const double> matrix) {
  GltfTransform made;
  if (!is_given(matrix, 16, "matrix")) return made;
  for (size_t i = 0; i < 4; ++i) {
    made.columns[i] = {matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]};
    if (std::abs(matrix[4 * i + 3] - (i == 3 ? 1 : 0)) > 1e-4) {
      throw Error("the last row of a matrix must be 0, 0, 0, 1; glTF lists it column by column");
    }
  }
  return made;
}

WorldPoint GltfTransform::operator()(WorldPoint point) const {
  const WorldPoint p = turned(*this, point);
  return {p.x + columns[3].x, p.y + columns[3].y, p.z + columns[3].z};
}

GltfTransform GltfTransform::operator*(const GltfTransform& inner) const {
  const auto& [a, b, c, origin] = inner.columns;
  return {{turned(*this, a), turned(*this, b), turned(*this, c), (*this)(origin)}};
}

bool GltfTransform::mirrors() const {
  const auto& [a, b, c, origin] = columns;
  const double volume =
      a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
  return volume < 0;
}

}  // namespace fpssim
