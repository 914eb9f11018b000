
#include "compiler/navbake/stitch.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "compiler/support/progress.hpp"

namespace fpssim {
namespace {

// An edge that runs along an axis.
struct Seam {
  int axis = 0;
  int line = 0;                    // its place on the other axis
  std::array<int, 2> span{};       // along the axis, rising
  std::array<uint32_t, 2> ends{};  // the vertices there
  bool rises = false;              // its polygon's outline runs that way
  uint32_t polygon = 0;
  uint32_t edge = 0;
  std::vector<uint32_t> between;  // the vertices of the other side that lie on it
};

class Stitcher {
 public:
  Stitcher(LooseMesh loose, float tolerance)
      : loose_(std::move(loose)), tolerance_(tolerance), merged_into_(loose_.vertices.size()) {
    std::iota(merged_into_.begin(), merged_into_.end(), 0U);
  }

  void run(PolygonMesh& mesh) {
    std::vector<Seam> seams = find_seams();
    match(seams);
    insert_vertices(seams);
    std::vector<uint32_t> number(loose_.vertices.size(), no_index);
    for (LoosePolygon& polygon : loose_.polygons) {
      for (uint32_t& corner : polygon.corners) {
        const uint32_t vertex = welded(corner);
        if (number[vertex] == no_index) {
          number[vertex] = static_cast<uint32_t>(mesh.vertices.size() / 3);
          const auto [x, y, z] = loose_.vertices[vertex];
          for (const int value : {x, z, y}) mesh.vertices.push_back(std::max(value, 0));
        }
        corner = number[vertex];
      }
      add_in_pieces(mesh, polygon.corners, polygon.footing);
      Heartbeat::count();
    }
    find_neighbours(mesh);
  }

 private:
  uint32_t welded(uint32_t vertex) {
    while (merged_into_[vertex] != vertex)
      vertex = merged_into_[vertex] = merged_into_[merged_into_[vertex]];
    return vertex;
  }

  // The higher one stays, as at Recast's own corners.
  void weld(uint32_t a, uint32_t b) {
    a = welded(a);
    b = welded(b);
    if (loose_.vertices[a][2] < loose_.vertices[b][2]) std::swap(a, b);
    merged_into_[b] = a;
  }

  std::vector<Seam> find_seams() const {
    std::vector<Seam> seams;
    for (uint32_t index = 0; index < loose_.polygons.size(); ++index) {
      const LoosePolygon& polygon = loose_.polygons[index];
      for (uint32_t edge = 0; edge < polygon.corners.size(); ++edge) {
        const uint32_t from = polygon.corners[edge];
        const uint32_t to = polygon.corners[(edge + 1) % polygon.corners.size()];
        const std::array<int, 3>& a = loose_.vertices[from];
        const std::array<int, 3>& b = loose_.vertices[to];
        if ((polygon.seams >> edge & 1U) == 0 || (a[0] == b[0]) == (a[1] == b[1])) continue;
        const int axis = a[0] == b[0] ? 1 : 0;
        const bool rises = a[axis] < b[axis];
        seams.push_back({axis,
                         a[1 - axis],
                         {std::min(a[axis], b[axis]), std::max(a[axis], b[axis])},
                         {rises ? from : to, rises ? to : from},
                         rises,
                         index,
                         edge});
      }
    }
    return seams;
  }

  double height_at(const Seam& seam, double along) const {
    const double share = (along - seam.span[0]) / (seam.span[1] - seam.span[0]);
    const int first = loose_.vertices[seam.ends[0]][2];
    return first + share * (loose_.vertices[seam.ends[1]][2] - first);
  }

  void join(Seam& a, Seam& b) {
    const std::array shared{std::max(a.span[0], b.span[0]), std::min(a.span[1], b.span[1])};
    const double middle = 0.5 * (shared[0] + shared[1]);
    if (a.rises == b.rises || std::abs(height_at(a, middle) - height_at(b, middle)) > tolerance_)
      return;
    for (const int end : {0, 1}) {
      if (a.span[end] == b.span[end]) {
        weld(a.ends[end], b.ends[end]);
      } else if (a.span[end] == shared[end]) {
        b.between.push_back(a.ends[end]);
      } else {
        a.between.push_back(b.ends[end]);
      }
    }
  }

  void match(std::vector<Seam>& seams) {
    std::ranges::stable_sort(
        seams, {}, [](const Seam& seam) { return std::tuple(seam.axis, seam.line, seam.span[0]); });
    for (auto a = seams.begin(); a != seams.end(); ++a) {
      for (auto b = a + 1;
           b != seams.end() && b->axis == a->axis && b->line == a->line && b->span[0] < a->span[1];
           ++b)
        join(*a, *b);
      Heartbeat::count();
    }
  }

  void insert_vertices(std::vector<Seam>& seams) {
    // A polygon's later edges go first, so that the numbers of the others hold.
    std::ranges::stable_sort(seams, std::greater{}, &Seam::edge);
    for (Seam& seam : seams) {
      const auto place = [&](uint32_t vertex) {
        return loose_.vertices[vertex][seam.axis] * (seam.rises ? 1 : -1);
      };
      std::ranges::stable_sort(seam.between, {}, place);
      std::vector<uint32_t> added;
      for (const uint32_t vertex : seam.between) {
        if (added.empty() || place(added.back()) != place(vertex)) added.push_back(vertex);
        weld(added.back(), vertex);
      }
      std::vector<uint32_t>& corners = loose_.polygons[seam.polygon].corners;
      corners.insert(corners.begin() + seam.edge + 1, added.begin(), added.end());
    }
  }

  // Halves a convex outline by its shortest diagonal until each piece has few enough corners.
  static void add_in_pieces(PolygonMesh& mesh, std::vector<uint32_t> corners, FloorFacing footing) {
    const size_t count = corners.size();
    if (count <= corners_per_polygon) {
      corners.resize(polygon_stride, no_index);
      mesh.polygons.insert(mesh.polygons.end(), corners.begin(), corners.end());
      return mesh.footings.push_back(footing);
    }
    const auto at = [&](size_t i) {
      const uint32_t* vertex = &mesh.vertices[size_t{3} * corners[i % count]];
      return Vec3{static_cast<float>(vertex[0]), static_cast<float>(vertex[2])};
    };
    const size_t half = count / 2;
    std::optional<size_t> best;
    float least = unlimited;
    for (size_t i = 0; i < count; ++i) {
      const Vec3 from = at(i);
      const Vec3 to = at(i + half);
      const bool is_inside =
          leftness(from, to, at(i + 1)) != 0 && leftness(from, to, at(i + half + 1)) != 0;
      if (!is_inside || distance(from, to) >= least) continue;
      least = distance(from, to);
      best = i;
    }
    if (!best) return;  // it has no area
    std::rotate(corners.begin(), corners.begin() + static_cast<ptrdiff_t>(*best), corners.end());
    corners.push_back(corners[0]);
    const auto cut = corners.begin() + static_cast<ptrdiff_t>(half);
    add_in_pieces(mesh, {corners.begin(), cut + 1}, footing);
    add_in_pieces(mesh, {cut, corners.end()}, footing);
  }

  static void find_neighbours(PolygonMesh& mesh) {
    // The lower vertex of each edge, its higher one, and where its neighbour is written.
    std::vector<std::tuple<uint32_t, uint32_t, size_t>> edges;
    for (size_t first = 0; first < mesh.polygons.size(); first += polygon_stride) {
      const std::span corners(&mesh.polygons[first], corners_per_polygon);
      const size_t count = std::ranges::find(corners, no_index) - corners.begin();
      for (size_t i = 0; i < count; ++i) {
        const auto [low, high] = std::minmax(corners[i], corners[(i + 1) % count]);
        edges.emplace_back(low, high, first + corners_per_polygon + i);
      }
    }
    std::ranges::sort(edges);
    for (size_t i = 1; i < edges.size(); ++i) {
      const auto [low, high, mine] = edges[i];
      const auto [other_low, other_high, theirs] = edges[i - 1];
      if (low != other_low || high != other_high) continue;
      mesh.polygons[mine] = static_cast<uint32_t>(theirs / polygon_stride);
      mesh.polygons[theirs] = static_cast<uint32_t>(mine / polygon_stride);
      ++i;
    }
  }

  LooseMesh loose_;
  float tolerance_;
  std::vector<uint32_t> merged_into_;  // by vertex
};

}  // namespace

void stitch(LooseMesh loose, float tolerance, PolygonMesh& mesh) {
  Stitcher(std::move(loose), tolerance).run(mesh);
}

}  // namespace fpssim
