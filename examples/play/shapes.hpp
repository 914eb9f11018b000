// Simple solids in old-style OpenGL, which every driver has.
#pragma once

#include <SDL_opengl.h>
#include <fpssim/fpssim.h>

#include <span>

// `color` is 0xRRGGBB.
void set_color(uint32_t color, double opacity = 1);

// Within its life, x is forward, y left and z up from a place.
struct Placed {
  explicit Placed(const fps_transform& transform);
  Placed(const double (&position)[3], double yaw = 0);
  Placed(const Placed&) = delete;
  Placed& operator=(const Placed&) = delete;
  ~Placed() { glPopMatrix(); }
};

// These stand on the origin, or on the height `z`.
void draw_box(double length, double width, double height, double z = 0);
void draw_cylinder(double radius, double height, double z = 0);
void draw_sphere(double radius, double z = 0);
void draw_capsule(double radius, double height);
// With texture coordinates in metres. Clips are left out.
void draw_triangles(std::span<const fps_triangle> triangles);
