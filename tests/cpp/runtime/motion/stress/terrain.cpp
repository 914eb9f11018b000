#include "runtime/motion/stress/terrain.hpp"

namespace fpssim::testing {
namespace {

double degrees_of(double rise, double run) {
  return std::atan2(rise, run) * 180 / std::numbers::pi;
}

}  // namespace

double gap_between(const Body& body, const Body& other) {
  const double apart =
      std::max({other.bottom().z - body.top().z, body.bottom().z - other.top().z, 0.0});
  return std::hypot(flat_norm(other.feet - body.feet), apart) - other.radius - body.radius;
}

double gap_between(const Body& body, const Block& block) {
  return block.distance_to(body.bottom(), body.top().z - body.bottom().z) - body.radius;
}

Terrain::Box Terrain::Box::round(Point a, Point b, double margin) {
  const Point all{margin, margin, margin};
  return {Point{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)} - all,
          Point{std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)} + all};
}

bool Terrain::Box::meets(const Box& other) const {
  return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
         other.low.y <= high.y && low.z <= other.high.z && other.low.z <= high.z;
}

bool Terrain::Box::holds(const Box& other) const {
  return low.x <= other.low.x && other.high.x <= high.x && low.y <= other.low.y &&
         other.high.y <= high.y && low.z <= other.low.z && other.high.z <= high.z;
}

Terrain::Terrain(const std::vector<Facet>& facets) {
  for (const Facet& f : facets) {
    const Point normal = outer(f[1] - f[0], f[2] - f[0]);
    if (norm(normal) < 1e-12) continue;
    const Box two = Box::round(f[0], f[1], 0);
    const Box box{Box::round(two.low, f[2], 0).low, Box::round(two.high, f[2], 0).high};
    pieces_.push_back({box, f, normal * (1 / norm(normal))});
    lowest_ = std::min(lowest_, box.low.z);
    highest_ = std::max(highest_, box.high.z);
  }
}

const std::vector<Terrain::Piece>& Terrain::near(const Box& box) {
  if (near_box_.holds(box)) return near_;
  near_box_ = Box::round(box.low, box.high, 2);
  near_.clear();
  for (const Piece& piece : pieces_) {
    if (piece.box.meets(near_box_)) near_.push_back(piece);
  }
  return near_;
}

double Terrain::clearance(const Body& body, double enough) {
  double least = body.radius + enough;
  const Box box = Box::round(body.bottom(), body.top(), least);
  for (const Piece& piece : near(box)) {
    if (!piece.box.meets(box)) continue;
    const double a = inner(piece.normal, body.bottom() - piece.facet[0]);
    const double b = inner(piece.normal, body.top() - piece.facet[0]);
    if (std::min(a, b) >= least || std::max(a, b) <= -least) continue;
    least = std::min(least, segment_to_facet(body.bottom(), body.top(), piece.facet));
  }
  double gap = least - body.radius;
  for (const Body& other : bystanders) gap = std::min(gap, gap_between(body, other));
  for (const Block& block : blocks) gap = std::min(gap, gap_between(body, block));
  return gap;
}

double Terrain::steepest_near(const Body& body, double reach, double limit) {
  const auto is_near = [&](const Block& block) { return gap_between(body, block) <= reach; };
  // A ball has faces of every angle.
  for (const Body& other : bystanders) {
    if (other.height == 2 * other.radius && gap_between(body, other) <= reach) return limit;
  }
  double steepest = std::any_of(blocks.begin(), blocks.end(), is_near) ? 0 : -1;
  for (const Piece& piece : near(Box::round(body.bottom(), body.top(), body.radius + reach))) {
    const double angle = degrees_of(flat_norm(piece.normal), std::abs(piece.normal.z));
    if (angle > steepest && angle <= limit &&
        segment_to_facet(body.bottom(), body.top(), piece.facet) <= body.radius + reach) {
      steepest = angle;
    }
  }
  return steepest;
}

bool Terrain::has_ridge_near(const Body& body, double reach, double limit) {
  constexpr double ball = 0.01;
  // A copy, since `clearance` may fill the list again.
  const std::vector<Piece> pieces =
      near(Box::round(body.bottom(), body.top(), body.radius + reach));
  for (const Piece& piece : pieces) {
    for (size_t i = 0; i < 3; ++i) {
      const Point a = piece.facet[i];
      const Point b = piece.facet[(i + 1) % 3];
      if (point_to_segment(body.bottom(), a, b) > body.radius + reach) continue;
      const double angle = degrees_of(std::abs(b.z - a.z), flat_norm(b - a));
      const Body above{(a + b) * 0.5 + Point{0, 0, ball}, ball, 2 * ball};
      if (angle <= limit && clearance(above, 0) >= 0) return true;
    }
  }
  return false;
}

bool Terrain::is_open(Point from, Point to) {
  const Box box = Box::round(from, to, 0);
  for (const Piece& piece : near(box)) {
    if (piece.box.meets(box) && crosses(from, to, piece.facet)) return false;
  }
  // One that has moved may be where the body was.
  return std::none_of(blocks.begin(), blocks.end(), [&](const Block& block) {
    return block.is_crossed(from, to) && block.distance_to(from) > 0;
  });
}

// A fast body can round a corner within one tick, so a blocked chord proves nothing yet.
bool Terrain::connects(Point from, Point to, double length) {
  if (is_open(from, to)) return true;
  Random random(0);
  for (int i = 0; i < 20'000; ++i) {
    const Point offset{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    const Point via = (from + to + offset * length) * 0.5;
    if (norm(via - from) + norm(to - via) > length) continue;
    if (is_open(from, via) && is_open(via, to)) return true;
  }
  return false;
}

Point Terrain::any_surface_point(Random& random) const {
  const Facet& f = pieces_[random.below(static_cast<uint32_t>(pieces_.size()))].facet;
  const double u = std::sqrt(random.unit());
  return f[0] + (f[1] - f[0]) * u + (f[2] - f[1]) * (u * random.unit());
}

}  // namespace fpssim::testing
