// Not Eigen: its sums run in an order that depends on the processor.
#pragma once

#include <array>
#include <span>

#include "math/vec3.hpp"

namespace fpssim {

struct GltfTransform {
  // The images of the three axes, then of the origin.
  std::array<WorldPoint, 4> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {}}};

  // An empty list means no change. Lists of the wrong length are refused.
  static GltfTransform from_parts(std::span<const double> translation,
                                  std::span<const double> rotation, std::span<const double> scale);
  static GltfTransform from_matrix(std::span<const double> matrix);

  WorldPoint operator()(WorldPoint point) const;
  GltfTransform operator*(const GltfTransform& inner) const;
  bool mirrors() const;
};

}  // namespace fpssim
