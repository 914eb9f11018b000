// Part of kernels.cpp: which triangles of a mesh may be seen, and in which tiles. Its BVH is walked
// from front to back, and a box that is behind what has been drawn is skipped. Edges are planes
// through the eye, after Olano and Greer, so nothing is clipped.
HWY_BEFORE_NAMESPACE();
namespace fpssim::raster::HWY_NAMESPACE {

// A triangle that may be seen.
struct Face {
  std::array<Vec3, 3> corners;  // projected
  float height;                 // m from the eye to its plane, along the normal
  Cover cover;
  uint32_t slot;  // in its leaf
  const BvhLeaf* leaf;

  Vec3 normal() const {
    return {leaf->normals[0][slot], leaf->normals[1][slot], leaf->normals[2][slot]};
  }
};

struct Walk {
  const Block& block;
  const TriangleMesh& mesh;
  Vec3 eye;  // in the mesh's frame
  uint32_t mask;
  void (*draw_face)(const Walk&, const Face&);
};

// Each is positive on the face's side. Neighbours compute a shared edge alike, so no pixel slips
// between them.
using Edges = std::array<Linear, 3>;

HWY_INLINE Edges edges_of(const Face& face) {
  const auto edge = [sign = face.height > 0 ? 1.0F : -1.0F](Vec3 from, Vec3 to) {
    const Vec3 normal = cross(from, to) * sign;
    return Linear{normal.x, normal.y, normal.z};
  };
  const auto& [a, b, c] = face.corners;
  return {edge(a, b), edge(b, c), edge(c, a)};
}

// The tiles in which a face may be nearer than what has been drawn.
class TouchedTiles {
 public:
  HWY_INLINE TouchedTiles(const Block& block, const Cover& cover, const Edges& edges,
                          const Linear& plane) {
    for (int32_t row = cover.top; row <= cover.bottom; row += patch_side) {
      for (int32_t column = cover.left; column <= cover.right; column += patch_side) {
        uint32_t bits = 0;
        for (int32_t i = 0; i < tile_pixels; i += lanes) {
          const Floats left =
              all(left_of(block, column)) + load(places.x + i) * all(float{tile_side});
          const Floats top = all(top_of(block, row)) + load(places.y + i) * all(float{tile_side});
          const Floats inside = hn::Min(
              hn::Min(most_in_tiles(edges[0], left, top), most_in_tiles(edges[1], left, top)),
              most_in_tiles(edges[2], left, top));
          const Floats nearest = hn::Min(most_in_tiles(plane, left, top), all(cover.nearness));
          const Floats farthest =
              load_patch(floats, block, row + i / patch_side, column + i % patch_side);
          bits |= lane_bits(floats, hn::And(inside >= all(0.0F), nearest > farthest)) << i;
        }
        bits &= covered_tiles(cover, row, column);
        patches_[count_] = {row, column, bits};
        count_ += bits != 0 ? 1 : 0;
      }
    }
  }

  bool empty() const { return count_ == 0; }

  // Calls visit(row, column).
  template <class Visit>
  HWY_INLINE void for_each(Visit visit) const {
    for (auto [row, column, bits] : std::span(patches_, count_)) {
      do {
        const auto tile = static_cast<uint32_t>(take_lowest(bits));
        visit(row + static_cast<int32_t>(tile / patch_side),
              column + static_cast<int32_t>(tile % patch_side));
      } while (bits != 0);
    }
  }

  // Leaves out those for which is_kept(row, column) is false.
  template <class IsKept>
  HWY_INLINE void keep_if(IsKept is_kept) {
    const std::span all(patches_, std::exchange(count_, 0));
    for (auto [row, column, bits] : all) {
      uint32_t kept = 0;
      do {
        const int32_t tile = take_lowest(bits);
        kept |= uint32_t{is_kept(row + tile / patch_side, column + tile % patch_side)} << tile;
      } while (bits != 0);
      patches_[count_] = {row, column, kept};
      count_ += kept != 0 ? 1 : 0;
    }
  }

 private:
  struct Patch {
    int32_t row;
    int32_t column;
    uint32_t bits;
  };

  size_t count_ = 0;
  Patch patches_[Canvas::most_tiles / tile_pixels];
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
HWY_INLINE uint32_t store_covers(Tag tag, const Walk& walk, const Vector (&low)[3],
                                 const Vector (&high)[3], const uint32_t* layers, uint32_t lane,
                                 Covers& covers) {
  const hn::RebindToSigned<Tag> signed_tag;
  const hn::RebindToUnsigned<Tag> unsigned_tag;
  const auto met = hn::Load(unsigned_tag, layers + lane) & hn::Set(unsigned_tag, walk.mask);
  auto is_seen = hn::AndNot(hn::RebindMask(tag, met == hn::Zero(unsigned_tag)),
                            high[2] > hn::Set(tag, least_depth));
  constexpr int tile_shift = std::countr_zero(uint32_t{tile_side});
  const float slack = walk.block.lens.slack();
  const float starts[2] = {walk.block.left, walk.block.top};
  const int32_t tiles[2] = {walk.block.columns, walk.block.rows};
  for (int32_t axis = 0; axis < 2; ++axis) {
    const Vector end = hn::Set(tag, static_cast<float>(tiles[axis] * tile_side - 1));
    const Vector first =
        hn::Ceil(hn::Max(low[axis] - hn::Set(tag, starts[axis] + slack), hn::Zero(tag)));
    const Vector last = hn::Floor(hn::Min(high[axis] - hn::Set(tag, starts[axis] - slack), end));
    is_seen = hn::And(is_seen, first <= last);
    hn::Store(
        hn::ShiftRight<tile_shift>(hn::ConvertTo(signed_tag, hn::IfThenElseZero(is_seen, first))),
        signed_tag, covers.ends[axis] + lane);
    hn::Store(
        hn::ShiftRight<tile_shift>(hn::ConvertTo(signed_tag, hn::IfThenElseZero(is_seen, last))),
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

// Both sides of a triangle are solid, but most that are seen from behind are the far sides of
// solids. They wait, so that they are found to be hidden.
struct BackFaces {
  static constexpr uint32_t capacity = 96;
  alignas(Face) std::byte faces[capacity][sizeof(Face)];
  uint32_t count = 0;
};

inline void draw_back_faces(const Walk& walk, BackFaces& waiting) {
  for (uint32_t i = 0; i < waiting.count; ++i)
    walk.draw_face(walk, std::bit_cast<Face>(waiting.faces[i]));
  waiting.count = 0;
}

inline void draw_leaf(const Walk& walk, const BvhLeaf& leaf, BackFaces& waiting) {
  constexpr hn::CappedTag<float, leaf_width> tag;
  using Vector = decltype(hn::Zero(tag));
  const Lens& lens = walk.block.lens;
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
            hn::Load(tag, leaf.corners[axis][corner] + lane) - hn::Set(tag, walk.eye[axis]);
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
    seen |= store_covers(tag, walk, low, high, leaf.layers, lane, covers);
  }
  while (seen != 0) {
    const int32_t i = take_lowest(seen);
    const auto point = [i](const float(&from)[3][leaf_width]) {
      return Vec3{from[0][i], from[1][i], from[2][i]};
    };
    const Face face{{point(projected[0]), point(projected[1]), point(projected[2])},
                    heights[i],
                    covers[i],
                    static_cast<uint32_t>(i),
                    &leaf};
    if (face.height < 0) {
      walk.draw_face(walk, face);
      continue;
    }
    std::memcpy(waiting.faces[waiting.count++], &face, sizeof face);
    if (waiting.count == BackFaces::capacity) draw_back_faces(walk, waiting);
  }
}

inline void draw_node(const Walk& walk, const BvhNode& node, BackFaces& waiting) {
  const Lens& lens = walk.block.lens;
  const Vec3 axes[3] = {lens.right * lens.focal, lens.down * lens.focal, lens.forward};
  // Each is a distance with the child's number in its lowest bits.
  alignas(64) uint32_t keys[node_width];
  Covers covers;
  uint32_t seen = 0;
  for (uint32_t lane = 0; lane < node_width; lane += lanes) {
    Floats middle[3];
    Floats half[3];
    Floats apart = all(0.0F);
    for (int32_t axis = 0; axis < 3; ++axis) {
      const Floats from = load(node.planes[axis] + lane) - all(walk.eye[axis]);
      const Floats to = load(node.planes[axis] + node_width + lane) - all(walk.eye[axis]);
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
    seen |= store_covers(floats, walk, low, high, node.layers, lane, covers);
    hn::Store(hn::AndNot(all(node_width - 1), bits_of(apart)) | hn::Iota(words, lane), words,
              keys + lane);
  }
  // Sorted by counting those that come before, which has no branch to mispredict.
  const Bvh& bvh = walk.mesh.bvh();
  int32_t order[node_width];
  for (uint32_t rest = seen; rest != 0;) {
    const int32_t child = take_lowest(rest);
    uint32_t before = 0;
    for (uint32_t lane = 0; lane < node_width; lane += lanes)
      before |= lane_bits(words, load(keys + lane) < all(keys[child])) << lane;
    order[std::popcount(before & seen)] = child;
  }
  for (const int32_t child : std::span(order, std::popcount(seen))) {
    if (is_hidden(walk.block, covers[child])) continue;
    const uint32_t link = node.links[child];
    if (is_leaf(link)) {
      draw_leaf(walk, bvh.leaves[index_of(link)], waiting);
    } else {
      draw_node(walk, bvh.nodes[index_of(link)], waiting);
    }
  }
}

inline void draw_faces(const Walk& walk) {
  BackFaces waiting;
  draw_node(walk, walk.mesh.bvh().nodes[index_of(root_link)], waiting);
  draw_back_faces(walk, waiting);
}

}  // namespace fpssim::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
