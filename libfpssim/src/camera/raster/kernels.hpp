// The rasteriser, compiled once for each instruction set. All give the same bytes.
#pragma once

#include <string_view>

#include "camera/raster/skin.hpp"
#include "runtime/geometry/triangle_mesh.hpp"
#include "runtime/model/task.hpp"

namespace fpssim {

// A convex solid, as the nearness of each face's plane. A pixel's ray enters it by the farthest of
// the front faces, and leaves by the nearest of the back ones.
struct ProjectedSolid {
  static constexpr uint32_t most_faces = 18;
  std::array<Linear, most_faces> fronts;
  std::array<Linear, most_faces> backs;
  std::array<uint32_t, most_faces> colors;  // of the fronts, with the label
  uint32_t front_count = 0;
  uint32_t back_count = 0;
};

// In the frame in which it is the unit sphere.
struct Ellipsoid {
  Vec3 eye;  // outside it
  std::array<Linear, 3> ray;
  Vec3 sun;
  float shadow;  // as `shadow_share`
  Color color;
  uint32_t label;
};

// A volume that can be seen through.
struct Haze {
  ProjectedSolid shape;
  Paint paint;
  uint32_t opacity;  // in 256ths
  bool has_lid;      // its first front face is its top, and shows the paint
};

// A box, by how far its faces are from the eye along its own axes.
struct Slabs {
  std::array<Vec3, 3> axes;
  Vec3 low;
  Vec3 high;
};

// The upper half of all directions, in stereographic projection.
struct Sky {
  static constexpr uint32_t side = 256;
  const Color* texels = nullptr;
  Color horizon = 0;  // and all that is below it
};

// Where a block's pixels go.
struct PixelFormat {
  static constexpr int32_t absent = -1;
  // Each channel's first byte in a pixel, by CameraChannel.
  std::array<int32_t, camera_channel_names.size()> offsets;
  int32_t pixel_bytes;
  size_t row_bytes;
  float range;  // m: the depth that is written as 255
  Color fog;
};

struct RasterKernels {
  void (*clear)(Canvas&);
  // `eye` is in the mesh's frame.
  void (*draw_mesh)(Canvas&, const TriangleMesh&, const Vec3& eye, uint32_t mask, const MeshLooks&);
  // Gives a colour to each pixel that no mesh covers. Meshes come before it, and all else after.
  void (*draw_sky)(Canvas&, const Sky&);
  // It covers the floors inside it with its paint.
  void (*draw_haze)(Canvas&, const Cover&, const Haze&);
  // It tints all that is seen through it, once however many bodies of water that is.
  void (*draw_water)(Canvas&, const Cover&, const Haze&);
  void (*draw_polyhedron)(Canvas&, const Cover&, const ProjectedSolid&, uint32_t instance);
  void (*draw_ellipsoid)(Canvas&, const Cover&, const Ellipsoid&, uint32_t instance);
  bool (*is_hidden)(const Block&, const Cover&);
  // Writes that many pixels of each row, and spoils the canvas.
  void (*write)(Canvas&, const PixelFormat&, int32_t width, int32_t height, uint8_t* out);

  void (*aim_rays)(RayCanvas&);
  // It may miss a triangle that all but touches the eye.
  void (*trace_mesh)(RayCanvas&, const TriangleMesh&, const Vec3& eye, uint32_t mask, SeenClass);
  // A bit for each that enters the box before its nearest hit.
  uint32_t (*rays_through)(const RayPixels&, const Slabs&);
  // `out` is the whole picture. It spoils the canvas.
  void (*write_rays)(RayCanvas&, const BlockPlace&, const SensorSpec&, float* out);
};

namespace raster {
// `target` is the name of one of `detect_simd_targets()`.
const RasterKernels& kernels_for(std::string_view target);
}  // namespace raster

}  // namespace fpssim
