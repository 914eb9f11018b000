// Part of kernels.cpp: a mesh in colour.
HWY_BEFORE_NAMESPACE();
namespace fpssim::raster::HWY_NAMESPACE {

struct MeshJob : Walk {
  Canvas& canvas;
  const MeshLooks& looks;
};

HWY_INLINE Mask wins_at(const Edges& edges, Floats x, Floats y, Floats nearness, Floats before) {
  const Floats inside =
      hn::Min(hn::Min(at(edges[0], x, y), at(edges[1], x, y)), at(edges[2], x, y));
  return hn::And(inside >= all(0.0F), nearness > before);
}

HWY_INLINE bool wins_a_pixel(const Canvas& canvas, int32_t row, int32_t column, const Edges& edges,
                             const Linear& plane) {
  bool wins = false;
  for (int32_t i = 0; i < tile_pixels; i += lanes) {
    const Floats x = all(left_of(canvas, column)) + load(places.x + i);
    const Floats y = all(top_of(canvas, row)) + load(places.y + i);
    const Floats before = load(canvas.tiles[row][column].nearness + i);
    wins |= !is_none(wins_at(edges, x, y, at(plane, x, y), before));
  }
  return wins;
}

template <class Shader>
HWY_INLINE void fill_tile(Canvas& canvas, int32_t row, int32_t column, const Edges& edges,
                          const Linear& plane, const Shader& shader, uint32_t instance) {
  PixelTile& tile = canvas.tiles[row][column];
  const Floats left = all(left_of(canvas, column));
  const Floats top = all(top_of(canvas, row));
  Floats farthest = all(unlimited);
  for (int32_t i = 0; i < tile_pixels; i += lanes) {
    const Floats x = left + load(places.x + i);
    const Floats y = top + load(places.y + i);
    const Floats nearness = at(plane, x, y);
    const Mask wins = wins_at(edges, x, y, nearness, load(tile.nearness + i));
    if (!is_none(wins)) put(tile, i, wins, nearness, shader(x, y, nearness, i), instance);
    farthest = hn::Min(farthest, load(tile.nearness + i));
  }
  canvas.farthest[row][column] = hn::GetLane(hn::MinOfLanes(floats, farthest));
}

inline void draw_face(const Walk& walk, const Face& face) {
  const auto& job = static_cast<const MeshJob&>(walk);
  Canvas& canvas = job.canvas;
  const Cover& cover = face.cover;
  const bool is_small = (cover.right - cover.left + 1) * (cover.bottom - cover.top + 1) <= 64;
  if ((!is_small && is_hidden(canvas, cover)) || std::fabs(face.height) < 1e-5F) return;
  const Edges edges = edges_of(face);
  const Skin* skin = job.looks.skin;
  const uint32_t id = face.leaf->ids[face.slot];
  const Color color = skin != nullptr ? even_color(skin->faces[id]) : job.looks.color_of(id);
  // Of two surfaces in one plane, that with a colour shows.
  const Linear plane =
      canvas.lens.along(face.normal()) * ((color != no_color ? 1.0002F : 1) / face.height);
  TouchedTiles tiles(canvas, cover, edges, plane);
  // Most small faces win no pixel, and so need no paint.
  if (is_small) {
    tiles.keep_if([&](int32_t row, int32_t column)
                      HWY_ATTR { return wins_a_pixel(canvas, row, column, edges, plane); });
  }
  if (tiles.empty()) return;

  const Vec3 normal = face.normal() * (face.height > 0 ? -1 : 1);
  const Paint paint = job.looks.paint(canvas.lens, job.eye, plane, normal, color);
  const uint32_t instance = job.looks.instance;
  const auto fill = [&](const auto shader) HWY_ATTR {
    tiles.for_each([&](int32_t row, int32_t column) HWY_ATTR {
      fill_tile(canvas, row, column, edges, plane, shader, instance);
    });
  };
  if (skin == nullptr) return fill(PlainShader{paint});
  const auto& [a, b, c] = face.corners;
  const float scale = 1 / max(std::fabs(dot(cross(b - a, c - a), a)), 1e-12F);
  with_shader(*skin, id, {edges[2] * scale, edges[0] * scale}, paint, fill);
}

inline void draw_mesh(Canvas& canvas, const TriangleMesh& mesh, const Vec3& eye, uint32_t mask,
                      const MeshLooks& looks) {
  draw_faces(MeshJob{{canvas, mesh, eye, mask, draw_face}, canvas, looks});
}

}  // namespace fpssim::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
