// Part of kernels.cpp: a mesh. Its BVH is walked from front to back, and a box that is behind what
// has been drawn is skipped. Edges are planes through the eye, after Olano and Greer, so nothing is
// clipped; neighbours compute a shared edge alike, so no pixel slips between them.
HWY_BEFORE_NAMESPACE();
namespace fpssim::raster::HWY_NAMESPACE {

struct MeshJob {
  Canvas& canvas;
  const TriangleMesh& mesh;
  Vec3 eye;
  uint32_t mask;
  const MeshLooks& looks;
};

struct Covers {
  alignas(64) int32_t ends[4][node_width];  // left, top, right, bottom
  alignas(64) float nearness[node_width];

  Cover operator[](int32_t i) const {
    return {ends[0][i], ends[1][i], ends[2][i], ends[3][i], nearness[i]};
  }
};

// `low` and `high` bound x and y in pixels, and z in metres. Returns the lanes that hold a pixel.
template <class Tag, class Vector>
HWY_INLINE uint32_t store_covers(Tag tag, const MeshJob& job, const Vector (&low)[3],
                                 const Vector (&high)[3], const uint32_t* layers, uint32_t lane,
                                 Covers& covers) {
  const hn::RebindToSigned<Tag> signed_tag;
  const hn::RebindToUnsigned<Tag> unsigned_tag;
  const auto met = hn::Load(unsigned_tag, layers + lane) & hn::Set(unsigned_tag, job.mask);
  auto is_seen = hn::AndNot(hn::RebindMask(tag, met == hn::Zero(unsigned_tag)),
                            high[2] > hn::Set(tag, least_depth));
  const float starts[2] = {job.canvas.left, job.canvas.top};
  const int32_t tiles[2] = {job.canvas.columns, job.canvas.rows};
  for (int32_t axis = 0; axis < 2; ++axis) {
    const Vector end = hn::Set(tag, static_cast<float>(tiles[axis] * tile_side - 1));
    const Vector first =
        hn::Ceil(hn::Max(low[axis] - hn::Set(tag, starts[axis] + pixel_slack), hn::Zero(tag)));
    const Vector last =
        hn::Floor(hn::Min(high[axis] - hn::Set(tag, starts[axis] - pixel_slack), end));
    is_seen = hn::And(is_seen, first <= last);
    hn::Store(hn::ShiftRight<3>(hn::ConvertTo(signed_tag, hn::IfThenElseZero(is_seen, first))),
              signed_tag, covers.ends[axis] + lane);
    hn::Store(hn::ShiftRight<3>(hn::ConvertTo(signed_tag, hn::IfThenElseZero(is_seen, last))),
              signed_tag, covers.ends[axis + 2] + lane);
  }
  hn::Store(hn::Set(tag, 1.001F) / hn::Max(low[2], hn::Set(tag, least_depth)), tag,
            covers.nearness + lane);
  return lane_bits(tag, is_seen) << lane;
}

// From bounds on projected points to bounds on their pixels.
template <class Tag, class Vector>
HWY_INLINE void divide_bounds(Tag tag, Vector (&low)[3], Vector (&high)[3]) {
  const Vector most = hn::Set(tag, 1.0F) / hn::Max(low[2], hn::Set(tag, least_depth));
  const Vector least = hn::Set(tag, 1.0F) / hn::Max(high[2], hn::Set(tag, least_depth));
  for (int32_t axis = 0; axis < 2; ++axis) {
    low[axis] = hn::Min(low[axis] * most, low[axis] * least);
    high[axis] = hn::Max(high[axis] * most, high[axis] * least);
  }
}

template <class Tag, class Vector>
HWY_INLINE Vector dot_lanes(Tag tag, const Vector (&v)[3], Vec3 axis) {
  return v[0] * hn::Set(tag, axis.x) + v[1] * hn::Set(tag, axis.y) + v[2] * hn::Set(tag, axis.z);
}

HWY_INLINE Linear edge_between(Vec3 from, Vec3 to, float sign) {
  const Vec3 normal = cross(from, to) * sign;
  return {normal.x, normal.y, normal.z};
}

// A triangle that may be seen.
struct Face {
  std::array<Vec3, 3> corners;  // projected
  Vec3 normal;
  float height;  // m from the eye to its plane, along the normal
  uint32_t id;
  Cover cover;
};

template <class Shader>
HWY_INLINE void fill_tile(Canvas& canvas, int32_t row, int32_t column, const Linear (&edges)[3],
                          const Linear& plane, const Shader& shader, uint32_t instance) {
  PixelTile& tile = canvas.tiles[row][column];
  const Floats left = all(left_of(canvas, column));
  const Floats top = all(top_of(canvas, row));
  Floats farthest = all(unlimited);
  for (int32_t i = 0; i < tile_pixels; i += lanes) {
    const Floats x = left + load(places.x + i);
    const Floats y = top + load(places.y + i);
    const Floats inside =
        hn::Min(hn::Min(at(edges[0], x, y), at(edges[1], x, y)), at(edges[2], x, y));
    const Floats nearness = at(plane, x, y);
    const Mask wins = hn::And(inside >= all(0.0F), nearness > load(tile.nearness + i));
    if (!is_none(wins)) put(tile, i, wins, nearness, shader(x, y, nearness), instance);
    farthest = hn::Min(farthest, load(tile.nearness + i));
  }
  canvas.farthest[row][column] = hn::GetLane(hn::MinOfLanes(floats, farthest));
}

inline void draw_face(const MeshJob& job, const Face& face) {
  Canvas& canvas = job.canvas;
  const Cover& cover = face.cover;
  if (is_hidden(canvas, cover)) return;
  const float sign = face.height > 0 ? 1 : -1;
  const auto& [a, b, c] = face.corners;
  const Linear edges[3] = {edge_between(a, b, sign), edge_between(b, c, sign),
                           edge_between(c, a, sign)};
  const Skin* skin = job.looks.skin;
  const Color color =
      skin != nullptr ? even_color(skin->faces[face.id]) : job.looks.color_of(face.id);
  // Of two surfaces in one plane, that with a colour shows.
  const Linear plane =
      canvas.lens.along(face.normal) * ((color != no_color ? 1.0002F : 1) / face.height);

  uint32_t touched[block_rows];
  uint32_t any = 0;
  for (int32_t row = cover.top; row <= cover.bottom; ++row) {
    const float top = top_of(canvas, row);
    uint32_t bits = 0;
    for (int32_t column = cover.left; column <= cover.right; column += lanes) {
      const Floats left = all(canvas.left) + hn::LoadU(floats, places.tile_x + column);
      const Floats inside =
          hn::Min(hn::Min(most_in_tiles(edges[0], left, top), most_in_tiles(edges[1], left, top)),
                  most_in_tiles(edges[2], left, top));
      const Floats nearest = hn::Min(most_in_tiles(plane, left, top), all(cover.nearness));
      const Mask shows = nearest > hn::LoadU(floats, canvas.farthest[row] + column);
      bits |= lane_bits(floats, hn::And(inside >= all(0.0F), shows)) << column;
    }
    any |= touched[row] = bits & ((2U << cover.right) - 1);
  }
  if (any == 0) return;

  const Paint paint = job.looks.paint(canvas.lens, job.eye, plane, face.normal * -sign, color);
  const uint32_t instance = job.looks.instance;
  const auto fill = [&](const auto shader) HWY_ATTR {
    for (int32_t row = cover.top; row <= cover.bottom; ++row) {
      for (uint32_t bits = touched[row]; bits != 0;)
        fill_tile(canvas, row, take_lowest(bits), edges, plane, shader, instance);
    }
  };
  if (skin == nullptr) return fill(PlainShader{paint});
  const float scale = 1 / max(std::fabs(dot(cross(b - a, c - a), a)), 1e-12F);
  with_shader(*skin, face.id, {edges[2] * scale, edges[0] * scale}, paint, fill);
}

// Both sides of a triangle are solid, but most that are seen from behind are the far sides of
// solids. They wait, so that they are found to be hidden.
struct BackFaces {
  static constexpr uint32_t capacity = 96;
  alignas(Face) std::byte faces[capacity][sizeof(Face)];
  uint32_t count = 0;
};

inline void draw_back_faces(const MeshJob& job, BackFaces& waiting) {
  for (uint32_t i = 0; i < waiting.count; ++i)
    draw_face(job, std::bit_cast<Face>(waiting.faces[i]));
  waiting.count = 0;
}

inline void draw_leaf(const MeshJob& job, const BvhLeaf& leaf, BackFaces& waiting) {
  constexpr hn::CappedTag<float, leaf_width> tag;
  using Vector = decltype(hn::Zero(tag));
  const Lens& lens = job.canvas.lens;
  const Vec3 axes[3] = {lens.right * lens.focal, lens.down * lens.focal, lens.forward};
  alignas(64) float projected[3][3][leaf_width];  // by corner, then axis
  alignas(64) float heights[leaf_width];
  Covers covers;
  uint32_t seen = 0;
  for (uint32_t lane = 0; lane < leaf_width; lane += hn::MaxLanes(tag)) {
    Vector points[3][3];
    for (int32_t corner = 0; corner < 3; ++corner) {
      Vector offset[3];
      for (int32_t axis = 0; axis < 3; ++axis)
        offset[axis] =
            hn::Load(tag, leaf.corners[axis][corner] + lane) - hn::Set(tag, job.eye[axis]);
      for (int32_t axis = 0; axis < 3; ++axis) {
        points[corner][axis] = dot_lanes(tag, offset, axes[axis]);
        hn::Store(points[corner][axis], tag, projected[corner][axis] + lane);
      }
      if (corner != 0) continue;
      hn::Store(offset[0] * hn::Load(tag, leaf.normals[0] + lane) +
                    offset[1] * hn::Load(tag, leaf.normals[1] + lane) +
                    offset[2] * hn::Load(tag, leaf.normals[2] + lane),
                tag, heights + lane);
    }
    Vector low[3];
    Vector high[3];
    Vector nearness[3];
    for (int32_t i = 0; i < 3; ++i) {
      low[i] = hn::Min(hn::Min(points[0][i], points[1][i]), points[2][i]);
      high[i] = hn::Max(hn::Max(points[0][i], points[1][i]), points[2][i]);
      nearness[i] = hn::Set(tag, 1.0F) / hn::Max(points[i][2], hn::Set(tag, least_depth));
    }
    divide_bounds(tag, low, high);
    // One that is wholly in front has the tighter bounds of its corners' own pixels.
    const auto is_in_front = low[2] > hn::Set(tag, least_depth);
    for (int32_t axis = 0; axis < 2; ++axis) {
      const Vector a = points[0][axis] * nearness[0];
      const Vector b = points[1][axis] * nearness[1];
      const Vector c = points[2][axis] * nearness[2];
      low[axis] = hn::IfThenElse(is_in_front, hn::Min(hn::Min(a, b), c), low[axis]);
      high[axis] = hn::IfThenElse(is_in_front, hn::Max(hn::Max(a, b), c), high[axis]);
    }
    seen |= store_covers(tag, job, low, high, leaf.layers, lane, covers);
  }
  while (seen != 0) {
    const int32_t i = take_lowest(seen);
    if (std::fabs(heights[i]) < 1e-5F) continue;
    const auto point = [i](const float(&from)[3][leaf_width]) {
      return Vec3{from[0][i], from[1][i], from[2][i]};
    };
    const Face face{{point(projected[0]), point(projected[1]), point(projected[2])},
                    point(leaf.normals),
                    heights[i],
                    leaf.ids[i],
                    covers[i]};
    if (face.height < 0) {
      draw_face(job, face);
      continue;
    }
    std::memcpy(waiting.faces[waiting.count++], &face, sizeof face);
    if (waiting.count == BackFaces::capacity) draw_back_faces(job, waiting);
  }
}

inline void draw_node(const MeshJob& job, const BvhNode& node, BackFaces& waiting) {
  const Lens& lens = job.canvas.lens;
  const Vec3 axes[3] = {lens.right * lens.focal, lens.down * lens.focal, lens.forward};
  alignas(64) uint32_t distances[node_width];
  Covers covers;
  uint32_t seen = 0;
  for (uint32_t lane = 0; lane < node_width; lane += lanes) {
    Floats middle[3];
    Floats half[3];
    Floats apart = all(0.0F);
    for (int32_t axis = 0; axis < 3; ++axis) {
      const Floats from = load(node.planes[axis] + lane) - all(job.eye[axis]);
      const Floats to = load(node.planes[axis] + node_width + lane) - all(job.eye[axis]);
      middle[axis] = (from + to) * all(0.5F);
      half[axis] = (to - from) * all(0.5F);
      const Floats gap = hn::Max(hn::Abs(middle[axis]) - half[axis], all(0.0F));
      apart = apart + gap * gap;
    }
    Floats low[3];
    Floats high[3];
    for (int32_t axis = 0; axis < 3; ++axis) {
      const Floats centre = dot_lanes(floats, middle, axes[axis]);
      const Floats reach = dot_lanes(floats, half, magnitudes(axes[axis]));
      low[axis] = centre - reach;
      high[axis] = centre + reach;
    }
    divide_bounds(floats, low, high);
    seen |= store_covers(floats, job, low, high, node.layers, lane, covers);
    hn::Store(bits_of(apart), words, distances + lane);
  }
  // Each key is a distance with the child's number in its lowest bits.
  uint32_t keys[node_width];
  uint32_t count = 0;
  while (seen != 0) {
    const auto child = static_cast<uint32_t>(take_lowest(seen));
    const uint32_t key = (distances[child] & ~(node_width - 1)) | child;
    uint32_t place = count++;
    for (; place > 0 && keys[place - 1] > key; --place) keys[place] = keys[place - 1];
    keys[place] = key;
  }
  const Bvh& bvh = job.mesh.bvh();
  for (uint32_t i = 0; i < count; ++i) {
    const auto child = static_cast<int32_t>(keys[i] % node_width);
    if (is_hidden(job.canvas, covers[child])) continue;
    const uint32_t link = node.links[child];
    if (is_leaf(link)) {
      draw_leaf(job, bvh.leaves[index_of(link)], waiting);
    } else {
      draw_node(job, bvh.nodes[index_of(link)], waiting);
    }
  }
}

inline void draw_mesh(Canvas& canvas, const TriangleMesh& mesh, const Vec3& eye, uint32_t mask,
                      const MeshLooks& looks) {
  const MeshJob job{canvas, mesh, eye, mask, looks};
  BackFaces waiting;
  draw_node(job, mesh.bvh().nodes[index_of(root_link)], waiting);
  draw_back_faces(job, waiting);
}

}  // namespace fpssim::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
