#pragma once

#include <Eigen/Core>
#include <span>

namespace fpssim {

// The columns are the images of the three axes, then of the origin.
using GltfTransform = Eigen::Matrix<double, 3, 4>;

// An empty list means no change. Lists of the wrong length are refused.
GltfTransform transform_from_parts(std::span<const double> translation,
                                   std::span<const double> rotation, std::span<const double> scale);
GltfTransform transform_from_matrix(std::span<const double> matrix);

// These add from left to right, since a level's hash depends on the rounding. Eigen's own products
// leave the order open.
Eigen::Vector3d transformed(const GltfTransform& transform, const Eigen::Vector3d& point);
GltfTransform composed(const GltfTransform& outer, const GltfTransform& inner);
bool mirrors(const GltfTransform& transform);

}  // namespace fpssim
