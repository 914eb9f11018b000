#include "shapes.hpp"

#include <cmath>
#include <numbers>

namespace {

constexpr double pi = std::numbers::pi;

// A band round the upright axis. `tilt` is how far its normals point upward at each rim.
struct Rim {
  double radius;
  double z;
  double tilt;
};

void draw_band(Rim low, Rim high, int sides = 16) {
  glBegin(GL_QUAD_STRIP);
  for (int side = 0; side <= sides; ++side) {
    const double x = std::cos(2 * pi * side / sides);
    const double y = std::sin(2 * pi * side / sides);
    for (const Rim& rim : {high, low}) {
      glNormal3d(x * std::cos(rim.tilt), y * std::cos(rim.tilt), std::sin(rim.tilt));
      glVertex3d(x * rim.radius, y * rim.radius, rim.z);
    }
  }
  glEnd();
}

}  // namespace

void set_color(uint32_t color, double opacity) {
  const auto part = [&](uint32_t shift) { return (color >> shift & 255U) / 255.0; };
  glColor4d(part(16), part(8), part(0), opacity);
}

Placed::Placed(const fps_transform& transform) {
  const auto& [position, forward, right, up, rotation, axes] = transform;
  const double matrix[16]{forward[0],  forward[1],  forward[2],  0,     -right[0], -right[1],
                          -right[2],   0,           up[0],       up[1], up[2],     0,
                          position[0], position[1], position[2], 1};
  glPushMatrix();
  glMultMatrixd(matrix);
}

Placed::Placed(const double (&position)[3], double yaw) {
  glPushMatrix();
  glTranslated(position[0], position[1], position[2]);
  glRotated(yaw, 0, 0, 1);
}

void draw_box(double length, double width, double height, double z) {
  const double half[3]{length / 2, width / 2, height / 2};
  glBegin(GL_QUADS);
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    double normal[3]{};
    normal[axis] = face % 2 == 0 ? 1 : -1;
    glNormal3dv(normal);
    for (int corner = 0; corner < 4; ++corner) {
      double signs[3]{};
      signs[axis] = normal[axis];
      signs[(axis + 1) % 3] = corner == 0 || corner == 3 ? -normal[axis] : normal[axis];
      signs[(axis + 2) % 3] = corner < 2 ? -1 : 1;
      glVertex3d(signs[0] * half[0], signs[1] * half[1], z + (signs[2] + 1) * half[2]);
    }
  }
  glEnd();
}

void draw_cylinder(double radius, double height, double z) {
  draw_band({radius, z, 0}, {radius, z + height, 0});
  draw_band({radius, z + height, pi / 2}, {0, z + height, pi / 2});
}

void draw_sphere(double radius, double z) {
  constexpr int bands = 8;
  const auto rim = [&](int index) {
    const double tilt = pi * index / bands - pi / 2;
    return Rim{radius * std::cos(tilt), z + radius * (1 + std::sin(tilt)), tilt};
  };
  for (int band = 0; band < bands; ++band) draw_band(rim(band), rim(band + 1));
}

void draw_capsule(double radius, double height) {
  draw_sphere(radius);
  draw_cylinder(radius, height - 2 * radius, radius);
  draw_sphere(radius, height - 2 * radius);
}

void draw_triangles(std::span<const fps_triangle> triangles) {
  glBegin(GL_TRIANGLES);
  for (const fps_triangle& triangle : triangles) {
    if (triangle.clip != 0) continue;
    const auto& [a, b, c] = triangle.corners;
    double normal[3]{};
    int facing = 0;
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3;
      const int k = (i + 2) % 3;
      normal[i] = (b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]);
      if (std::fabs(normal[i]) > std::fabs(normal[facing])) facing = i;
    }
    glNormal3dv(normal);
    for (const auto& corner : triangle.corners) {
      glTexCoord2d(corner[(facing + 1) % 3], corner[(facing + 2) % 3]);
      glVertex3dv(corner);
    }
  }
  glEnd();
}
