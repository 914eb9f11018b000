// Part of kernels.cpp: the `image` sensor. Rasterising only finds which rays may meet a triangle.
// Whether they do, and where, comes from the ray caster's own sums, so its bits are kept.
HWY_BEFORE_NAMESPACE();
namespace fpssim::raster::HWY_NAMESPACE {

namespace caster = fpssim::HWY_NAMESPACE;

// Calls visit(pixels, i, direction) for each vector of a tile. The direction is along forward,
// right and up, as in `make_ray_pattern`.
template <class Visit>
HWY_INLINE void for_each_ray(RayCanvas& canvas, int32_t row, int32_t column, Visit visit) {
  for (int32_t i = 0; i < tile_pixels; i += lanes) {
    const Floats x = all(left_of(canvas, column)) + load(places.x + i);
    const Floats y = all(top_of(canvas, row)) + load(places.y + i);
    const Floats right = x / all(canvas.size.x) * all(canvas.window.x);
    const Floats up = all(0.0F) - y / all(canvas.size.y) * all(canvas.window.y);
    const Floats size = hn::Sqrt(all(1.0F) + right * right + up * up);
    visit(canvas.tile(row, column), i, all(1.0F) / size, right / size, up / size);
  }
}

inline void aim_rays(RayCanvas& canvas) {
  const Lens lens = canvas.lens;
  const Vec3 upward = Vec3{} - lens.down;
  const Floats reach = all(canvas.reach);
  canvas.set_farthest(0.999F / canvas.reach);
  for (int32_t row = 0; row < canvas.rows; ++row) {
    for (int32_t column = 0; column < canvas.columns; ++column) {
      for_each_ray(
          canvas, row, column,
          [&](RayPixels& pixels, int32_t i, Floats ahead, Floats right, Floats up) HWY_ATTR {
            const Floats ray[3] = {ahead, right, up};
            for (int32_t axis = 0; axis < 3; ++axis) {
              hn::Store(
                  dot_lanes(floats, ray, {lens.forward[axis], lens.right[axis], upward[axis]}),
                  floats, pixels.directions[axis] + i);
            }
            hn::Store(reach, floats, pixels.distances + i);
            hn::Store(all(0.0F), floats, pixels.classes + i);
          });
    }
  }
}

struct RayJob : Walk {
  RayCanvas& canvas;
  SeenClass seen;
};

// A triangle as the ray caster sees it from the eye.
struct PlacedTriangle {
  std::array<Vec3, 3> corners;
  caster::Placing<float> placing;
};

HWY_INLINE void place_triangle(PlacedTriangle& triangle, const Face& face, Vec3 eye) {
  const uint32_t lane = face.slot % caster::lanes;
  const auto all_lanes = caster::placing_of(*face.leaf, face.slot - lane, {eye.x, eye.y, eye.z});
  const auto own = [lane](caster::Floats values) HWY_ATTR {
    float each[caster::lanes];
    hn::StoreU(values, caster::floats, each);
    return each[lane];
  };
  for (int32_t axis = 0; axis < 3; ++axis) {
    triangle.placing.low[axis] = own(all_lanes.low[axis]);
    triangle.placing.high[axis] = own(all_lanes.high[axis]);
    triangle.placing.normal[axis] = face.leaf->normals[axis][face.slot];
  }
  triangle.placing.height = own(all_lanes.height);
}

// As `line_crosses`, for a vector of rays.
HWY_INLINE Mask lines_cross(const Floats (&ray)[3], const std::array<Vec3, 3>& corners) {
  const Mask is_z = hn::Abs(ray[2]) > hn::Max(hn::Abs(ray[0]), hn::Abs(ray[1]));
  const Mask is_y = hn::Abs(ray[1]) > hn::Abs(ray[0]);
  const auto by_longest = [&](Floats if_x, Floats if_y, Floats if_z) HWY_ATTR {
    return hn::IfThenElse(is_z, if_z, hn::IfThenElse(is_y, if_y, if_x));
  };
  const Floats ahead = by_longest(ray[0], ray[1], ray[2]);
  const Floats x_shear = by_longest(ray[1], ray[2], ray[0]) / ahead;
  const Floats y_shear = by_longest(ray[2], ray[0], ray[1]) / ahead;
  Floats x[3];
  Floats y[3];
  for (int32_t i = 0; i < 3; ++i) {
    const Vec3 corner = corners[i];
    const Floats z = by_longest(all(corner.x), all(corner.y), all(corner.z));
    x[i] = by_longest(all(corner.y), all(corner.z), all(corner.x)) - x_shear * z;
    y[i] = by_longest(all(corner.z), all(corner.x), all(corner.y)) - y_shear * z;
  }
  return caster::surround_origin(x, y);
}

HWY_INLINE Mask hits_within(const Floats (&ray)[3], const caster::Placing<float>& triangle,
                            Floats& distance) {
  caster::Course<Floats> course{};
  caster::Placing<Floats> placing{};
  for (int32_t axis = 0; axis < 3; ++axis) {
    const Floats scale =
        all(1.0F) / hn::CopySign(hn::Max(hn::Abs(ray[axis]), all(1e-20F)), ray[axis]);
    course.direction[axis] = ray[axis];
    course.entry_scale[axis] = scale * all(1 - ray_slack);
    course.exit_scale[axis] = scale * all(1 + ray_slack);
    placing.low[axis] = all(triangle.low[axis]);
    placing.high[axis] = all(triangle.high[axis]);
    placing.normal[axis] = all(triangle.normal[axis]);
  }
  placing.height = all(triangle.height);
  return caster::is_hit(course, placing, distance);
}

// A ray is surely outside the triangle if any of `edges` is below 0, and surely inside if all are
// above 1.
HWY_INLINE void trace_tile(const RayJob& job, int32_t row, int32_t column, const Edges& edges,
                           const PlacedTriangle& triangle) {
  RayCanvas& canvas = job.canvas;
  RayPixels& pixels = canvas.tile(row, column);
  Floats deepest = all(0.0F);
  for (int32_t i = 0; i < tile_pixels; i += lanes) {
    const Floats x = all(left_of(canvas, column)) + load(places.x + i);
    const Floats y = all(top_of(canvas, row)) + load(places.y + i);
    const Floats inside =
        hn::Min(hn::Min(at(edges[0], x, y), at(edges[1], x, y)), at(edges[2], x, y));
    const Floats ray[3] = {load(pixels.directions[0] + i), load(pixels.directions[1] + i),
                           load(pixels.directions[2] + i)};
    Floats nearest = load(pixels.distances + i);
    Mask crosses = inside >= all(0.0F);
    if (!is_none(crosses)) {
      if (!is_none(hn::And(crosses, inside <= all(1.0F))))
        crosses = lines_cross(ray, triangle.corners);
      Floats distance;
      const Mask hits = hn::And(crosses, hits_within(ray, triangle.placing, distance));
      // The level comes first, and counts at the very end of a ray.
      const Mask wins =
          hn::And(hits, job.seen == SeenClass::level ? distance <= nearest : distance < nearest);
      nearest = hn::IfThenElse(wins, distance, nearest);
      hn::Store(nearest, floats, pixels.distances + i);
      hn::Store(hn::IfThenElse(wins, all(static_cast<float>(job.seen)), load(pixels.classes + i)),
                floats, pixels.classes + i);
    }
    deepest = hn::Max(deepest, nearest * dot_lanes(floats, ray, canvas.lens.forward));
  }
  canvas.farthest[row][column] = 0.999F / hn::GetLane(hn::MaxOfLanes(floats, deepest));
}

inline void trace_face(const Walk& walk, const Face& face) {
  const auto& job = static_cast<const RayJob&>(walk);
  const RayCanvas& canvas = job.canvas;
  PlacedTriangle triangle;
  std::array<float, 3> sizes;
  for (int32_t i = 0; i < 3; ++i) {
    const auto& corners = face.leaf->corners;
    triangle.corners[i] =
        Vec3{corners[0][i][face.slot], corners[1][i][face.slot], corners[2][i][face.slot]} -
        job.eye;
    sizes[i] = length_squared(triangle.corners[i]);
  }
  // Nothing is sure of a face that is seen edge-on, so all rays in its cover are tried.
  Cover cover = face.cover;
  Edges edges{};
  Linear plane{0, 0, cover.nearness = 1 / least_depth};
  const float extent = max(max(sizes[0], sizes[1]), sizes[2]);
  if (square(face.height) > 0x1p-22F * extent + 0x1p-38F * length_squared(job.eye)) {
    cover = face.cover;
    if (is_hidden(canvas, cover)) return;
    edges = edges_of(face);
    // Many times what rounding can do to an edge, here or in the ray caster.
    const float doubt = 0x1p-17F * square(canvas.lens.focal) * canvas.reach / canvas.range;
    for (int32_t i = 0; i < 3; ++i) {
      edges[i] = edges[i] * (1 / (doubt * std::sqrt(sizes[i] * sizes[(i + 1) % 3])));
      edges[i].middle += 0.5F;
    }
    plane = canvas.lens.along(face.normal()) * (1.002F / face.height);
  }
  const TouchedTiles tiles(canvas, cover, edges, plane);
  if (tiles.empty()) return;
  place_triangle(triangle, face, job.eye);
  tiles.for_each([&](int32_t row, int32_t column)
                     HWY_ATTR { trace_tile(job, row, column, edges, triangle); });
}

inline void trace_mesh(RayCanvas& canvas, const TriangleMesh& mesh, const Vec3& eye, uint32_t mask,
                       SeenClass seen) {
  draw_faces(RayJob{{canvas, mesh, eye, mask, trace_face}, canvas, seen});
}

inline uint32_t rays_through(const RayPixels& pixels, const Slabs& box) {
  uint32_t chosen = 0;
  for (int32_t i = 0; i < tile_pixels; i += lanes) {
    const Floats ray[3] = {load(pixels.directions[0] + i), load(pixels.directions[1] + i),
                           load(pixels.directions[2] + i)};
    Floats entry = all(0.0F);
    Floats exit = load(pixels.distances + i);
    for (int32_t axis = 0; axis < 3; ++axis) {
      const Floats rate = dot_lanes(floats, ray, box.axes[axis]);
      const Floats scale = all(1.0F) / hn::CopySign(hn::Max(hn::Abs(rate), all(1e-20F)), rate);
      const Floats first = all(box.low[axis]) * scale;
      const Floats second = all(box.high[axis]) * scale;
      entry = hn::Max(entry, hn::Min(first, second));
      exit = hn::Min(exit, hn::Max(first, second));
    }
    chosen |= lane_bits(floats, entry <= exit) << i;
  }
  return chosen;
}

// Calls value(tile, i) for each vector of a block's pixels, and stores what it returns.
template <class Value>
HWY_INLINE void write_plane(RayCanvas& canvas, const BlockPlace& place, float* out, Value value) {
  const auto stride = static_cast<size_t>(canvas.size.x);
  for (int32_t row = 0; row < canvas.rows; ++row) {
    for (int32_t column = 0; column < canvas.columns; ++column) {
      alignas(64) float values[tile_pixels];
      for (int32_t i = 0; i < tile_pixels; i += lanes)
        hn::Store(value(canvas.tile(row, column), i), floats, values + i);
      const int32_t width = place.width - column * tile_side;
      const int32_t height = std::min(place.height - row * tile_side, tile_side);
      float* to = out + (place.top + row * tile_side) * stride + (place.left + column * tile_side);
      for (const float* from = values; from != values + ptrdiff_t{height} * tile_side;
           from += tile_side, to += stride) {
        // A copy of a constant size is one instruction.
        if (width >= tile_side) {
          std::memcpy(to, from, sizeof(float) * tile_side);
        } else {
          std::memcpy(to, from, sizeof(float) * width);
        }
      }
    }
  }
}

inline void write_rays(RayCanvas& canvas, const BlockPlace& place, const SensorSpec& sensor,
                       float* out) {
  const Floats range = all(canvas.range);
  for (int32_t row = 0; row < canvas.rows; ++row) {
    for (int32_t column = 0; column < canvas.columns; ++column) {
      for_each_ray(
          canvas, row, column,
          [&](RayPixels& pixels, int32_t i, Floats ahead, Floats /*right*/,
              Floats /*up*/) HWY_ATTR {
            const Floats share = load(pixels.distances + i) * ahead / range;
            const Mask is_seen = hn::And(load(pixels.classes + i) > all(0.0F), share <= all(1.0F));
            hn::Store(hn::IfThenElse(is_seen, share, all(1.0F)), floats, pixels.distances + i);
            hn::Store(hn::IfThenElseZero(is_seen, load(pixels.classes + i)), floats,
                      pixels.classes + i);
          });
    }
  }
  const size_t plane = static_cast<size_t>(sensor.params.columns) * sensor.params.rows;
  write_plane(canvas, place, out, [](const RayPixels& pixels, int32_t i) HWY_ATTR {
    return load(pixels.distances + i);
  });
  if (sensor.numbers_classes)
    write_plane(canvas, place, out + plane, [](const RayPixels& pixels, int32_t i) HWY_ATTR {
      return load(pixels.classes + i);
    });
  for (const uint32_t wanted : sensor.fields) {
    write_plane(canvas, place, out += plane, [wanted](const RayPixels& pixels, int32_t i) HWY_ATTR {
      return hn::IfThenElseZero(load(pixels.classes + i) == all(static_cast<float>(wanted)),
                                all(1.0F));
    });
  }
}

}  // namespace fpssim::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
