#include "runtime/motion/surroundings.hpp"

#include <algorithm>

namespace fpssim {
namespace {

constexpr Owner the_level{};

Contact to_contact(const Separation& apart, Vec3 feet, uint32_t obstacle) {
  return {apart.normal, dot(apart.normal, feet) - apart.gap, apart.point, obstacle, apart.on_face};
}

// Seen from above, long thin triangles have bounds far larger than themselves.
bool misses_column(const Triangle& t, Vec3 middle, Vec3 half) {
  const Edges edges(t);
  const Quad outside =
      std::copysign(1.0F, t.normal.z) * cross(quad(middle) - edges.start, edges.along).z;
  const Quad room = magnitude(edges.along.y) * half.x + magnitude(edges.along.x) * half.y;
  return bits_of((outside > room) & (magnitude(quad(t.normal.z)) >= 0.01F)) != 0;
}

}  // namespace

Surroundings::Surroundings(size_t triangle_room, size_t solid_room, Arena& arena)
    : ids_(arena.raw_array<uint32_t>(triangle_room + solid_room)),
      triangles_(arena.raw_array<NearTriangle>(triangle_room)),
      outlines_(arena.raw_array<Outlines>(triangle_room / 4 + 1)),
      solids_(arena.raw_array<NearSolid>(solid_room)) {}

void Surroundings::add_mesh(const TriangleMesh& mesh, Vec3 shift, const Owner& owner,
                            const Bounds& reach, uint32_t mask) {
  const Vec3 middle = centre(reach);
  const Vec3 half = extent(reach) * 0.5F;
  const std::span<const Triangle> source = mesh.triangles();
  const uint32_t count = mesh.gather_crossing(shifted(reach, -shift), mask, ids_.data());
  for (uint32_t i = 0; i < count; ++i) {
    const Triangle triangle = shifted(source[ids_[i]], shift);
    triangles_[triangle_count_] = {triangle, bounds_of(triangle), &owner};
    triangle_count_ += misses_column(triangle, middle, half) ? 0 : 1;
  }
}

void Surroundings::outline_triangles() {
  for (uint32_t first = 0; first < triangle_count_; first += 4) {
    const auto at = [&](uint32_t lane) -> const NearTriangle& {
      return triangles_[std::min(first + lane, triangle_count_ - 1)];
    };
    const auto each = [&](auto part) {
      return quad(part(at(0)), part(at(1)), part(at(2)), part(at(3)));
    };
    outlines_[first / 4] = {each([](const NearTriangle& near) { return near.bounds.low; }),
                            each([](const NearTriangle& near) { return near.bounds.high; }),
                            each([](const NearTriangle& near) { return near.triangle.a; }),
                            each([](const NearTriangle& near) { return near.triangle.normal; })};
  }
}

template <class Visit>
void Surroundings::for_each_within(float reach, const Capsule& body, Vec3 move, Visit visit) const {
  const Bounds axis = swept({body.bottom(), body.bottom() + vertical(body.axis_length())}, move);
  for (uint32_t first = 0; first < triangle_count_; first += 32) {
    const uint32_t count = std::min(triangle_count_ - first, 32U);
    uint32_t near = UINT32_MAX >> (32 - count);
    for (uint32_t lane = 0; lane < count; lane += 4) {
      const Outlines& its = outlines_[(first + lane) / 4];
      const Vec3Quad apart =
          max(max(its.low - quad(axis.high), quad(axis.low) - its.high), Vec3Quad{});
      const Quad bottom = dot(its.normal, quad(body.bottom()) - its.corner);
      const Quad rise = its.normal.z * body.axis_length();
      const Quad moved = dot(its.normal, quad(move));
      const WholeQuad is_clear = (length_squared(apart) > square(reach)) |
                                 (bottom + min(rise, Quad{}) + min(moved, Quad{}) >= reach) |
                                 (bottom + max(rise, Quad{}) + max(moved, Quad{}) <= -reach);
      near &= ~(bits_of(is_clear) << lane);
    }
    for (; near != 0; near &= near - 1) visit(first + std::countr_zero(near));
  }
}

void Surroundings::gather(const Obstacles& obstacles, Vec3 origin, const Bounds& reach,
                          uint32_t mask) {
  slop_ = obstacles.slop;
  triangle_count_ = 0;
  solid_count_ = 0;
  const Bounds box = grown(reach, 2 * touch());
  add_mesh(*obstacles.level, -origin, the_level, box, mask);
  for (const MovingMesh& moving : obstacles.meshes) {
    add_mesh(*moving.mesh, moving.offset - origin, moving.owner, box, mask);
  }
  outline_triangles();
  for (const MovingSolid& moving : obstacles.solids) {
    const Solid near = shifted(moving.solid, -origin);
    if ((moving.layers & mask) != 0 && overlaps(bounds_of(near), box)) {
      solids_[solid_count_++] = {near, &moving};
    }
  }
}

float Surroundings::setback(float radius, float step_height, float least_walkable_z) const {
  float most = 0;
  for (const NearTriangle& near : std::span(triangles_.data(), triangle_count_)) {
    const float z = std::fabs(near.triangle.normal.z);
    if (z < 0.01F || z >= least_walkable_z) continue;
    const float run = length(horizontal(near.triangle.normal));
    most = max(most, radius * (run - 1) + (step_height - radius * (1 - z)) * z / max(run, 0.1F));
  }
  return most;
}

const Owner& Surroundings::owner(const Contact& contact) const {
  const uint32_t i = contact.obstacle;
  return is_triangle(i) ? *triangles_[i].owner : solid(i).source->owner;
}

uint32_t Surroundings::layers(const Contact& contact) const {
  const uint32_t i = contact.obstacle;
  return is_triangle(i) ? triangles_[i].triangle.layers : solid(i).source->layers;
}

Separation Surroundings::separation_from(uint32_t obstacle, const Capsule& body) const {
  return is_triangle(obstacle) ? separation(body, triangles_[obstacle].triangle)
                               : separation(body, solid(obstacle).solid);
}

bool Surroundings::lies_behind(uint32_t obstacle, const Contact& plane) const {
  if (obstacle == plane.obstacle) return true;
  const Vec3 n = plane.normal;
  const float limit = dot(n, plane.point) + slop_;
  if (!is_triangle(obstacle)) return farthest_along(solid(obstacle).solid, n) <= limit;
  const Triangle& t = triangles_[obstacle].triangle;
  return max(max(dot(n, t.a), dot(n, t.b)), dot(n, t.c)) <= limit;
}

bool Surroundings::is_hidden(uint32_t obstacle, std::span<const Contact> planes) const {
  for (const Contact& plane : planes) {
    if (lies_behind(obstacle, plane)) return true;
  }
  return false;
}

void Surroundings::keep_contact(const Contact& contact, Vec3 feet, int32_t max_contacts,
                                Contacts& out) const {
  for (size_t i = out.size(); i-- > 0;) {
    if (out[i].on_face || !lies_behind(out[i].obstacle, contact)) continue;
    out.remove(i);
    --out.found;
  }
  ++out.found;
  out.push(contact);
  if (out.size() <= static_cast<size_t>(max_contacts)) return;
  const Contact* shallowest =
      std::max_element(out.begin(), out.end(),
                       [&](const auto& a, const auto& b) { return a.gap(feet) < b.gap(feet); });
  out.remove(shallowest - out.begin());
}

void Surroundings::find_contacts(const Capsule& body, int32_t max_contacts, Contacts& out) {
  out.clear();
  out.found = 0;
  const float reach = body.radius + touch();
  // Faces come first: they are cheap, and they hide most edges.
  uint32_t undecided = 0;
  for_each_within(reach, body, {}, [&](uint32_t i) {
    if (is_hidden(i, out.items())) return;
    if (const auto face = face_separation(body, triangles_[i].triangle)) {
      keep_contact(to_contact(*face, body.feet, i), body.feet, max_contacts, out);
    } else {
      ids_[undecided++] = i;
    }
  });
  for (uint32_t i = triangle_count_; i < obstacle_count(); ++i) ids_[undecided++] = i;
  for (const uint32_t i : std::span(ids_.data(), undecided)) {
    if (is_hidden(i, out.items()) ||
        (is_triangle(i) && passes_outside(body, {}, triangles_[i].triangle, reach)))
      continue;
    const Separation apart = is_triangle(i) ? border_separation(body, triangles_[i].triangle)
                                            : separation(body, solid(i).solid);
    if (apart.gap > touch()) continue;
    keep_contact(to_contact(apart, body.feet, i), body.feet, max_contacts, out);
  }
}

// The gap to a convex obstacle is a convex function of the distance moved, so following its
// tangent never oversteps: exact at once for a face, and in a few rounds for an edge.
std::optional<SweepHit> Surroundings::advance(uint32_t obstacle, const Capsule& body, Vec3 move,
                                              float before) const {
  constexpr int max_rounds = 24;
  float fraction = 0;
  for (int round = 0;; ++round) {
    const Vec3 feet = body.feet + move * fraction;
    const Separation apart = separation_from(obstacle, body.at(feet));
    const float closing = -dot(apart.normal, move);
    const bool grazes = apart.gap - closing * (1 - fraction) >= -2 * slop_;
    const bool too_late = apart.gap - closing * (before - fraction) > slop_;
    if (grazes || too_late || closing <= 1e-7F) return std::nullopt;
    fraction += max(apart.gap, 0) / closing;
    if (apart.gap <= 0.1F * slop_ || round == max_rounds) {
      return SweepHit{fraction, to_contact(apart, feet, obstacle)};
    }
  }
}

std::optional<SweepHit> Surroundings::sweep(const Capsule& body, Vec3 move,
                                            std::span<const Contact> known) const {
  const float reach = body.radius - 2 * slop_;
  std::optional<SweepHit> first;
  std::optional<SweepHit> first_face;
  const auto meet = [&](uint32_t i) {
    if (is_hidden(i, known) ||
        (is_triangle(i) && passes_outside(body, move, triangles_[i].triangle, reach)))
      return;
    const auto hit = advance(i, body, move, first ? first->fraction : 1);
    if (!hit) return;
    if (!first || hit->fraction < first->fraction) first = hit;
    if (hit->contact.on_face && (!first_face || hit->fraction < first_face->fraction)) {
      first_face = hit;
    }
  };
  for_each_within(reach, body, move, meet);
  for (uint32_t i = triangle_count_; i < obstacle_count(); ++i) meet(i);
  // A seam and the face beside it are met at the same moment, but for rounding.
  if (first && first_face && lies_behind(first->contact.obstacle, first_face->contact)) {
    first->contact = first_face->contact;
  }
  return first;
}

bool Surroundings::rises_past(const Contact& wall, Vec3 point) const {
  if (!wall.on_face || !is_triangle(wall.obstacle)) return false;
  return covers(triangles_[wall.obstacle].triangle, point);
}

GroundFaces Surroundings::ground_faces(const Contact& contact, float least_walkable_z,
                                       uint32_t contact_mask) const {
  const Vec3 point = contact.point;
  const bool judged_by_face = (layers(contact) & contact_mask) != 0;
  GroundFaces own{contact.normal, point.z, point.z, contact.on_face};
  if (!is_triangle(contact.obstacle)) {
    if (!contact.on_face && judged_by_face) own.face_normal = unit_z;
    return own;
  }
  if (contact.on_face) {
    const Bounds& bounds = triangles_[contact.obstacle].bounds;
    return {contact.normal, bounds.low.z, bounds.high.z, true};
  }

  GroundFaces best{{}, point.z, point.z, false};
  const Bounds box = grown(Bounds{point, point}, touch());
  const Capsule speck{point, 0, 0};
  const std::span nearby(triangles_.data(), triangle_count_);
  const auto meets = [&](const NearTriangle& near) {
    return overlaps(near.bounds, box) && separation(speck, near.triangle).gap <= touch();
  };
  // A face that falls away from the body is the top of the edge unless another rises over it.
  const auto is_top = [&](Vec3 n) {
    return std::ranges::none_of(nearby, [&](const NearTriangle& other) {
      const auto rise = [&](Vec3 corner) { return dot(corner - point, n); };
      const Triangle& face = other.triangle;
      return max(rise(face.a), max(rise(face.b), rise(face.c))) > touch() && meets(other);
    });
  };
  for (const NearTriangle& near : nearby) {
    const Vec3 n =
        near.triangle.normal.z < 0 ? Vec3{} - near.triangle.normal : near.triangle.normal;
    if (n.z < 0.01F || !meets(near)) continue;
    if (dot(n, contact.normal) <= 0 && (n.z < least_walkable_z || !is_top(n))) continue;
    // A walkable face that leans at least as far the same way leads up to this edge.
    const bool leads_up = dot(horizontal(n), horizontal(contact.normal)) > 0;
    best.is_slope |= leads_up && n.z >= least_walkable_z && n.z <= contact.normal.z + 1e-3F;
    if (n.z > best.face_normal.z) best = {n, near.bounds.low.z, near.bounds.high.z, best.is_slope};
  }
  own.is_slope = best.is_slope;
  return judged_by_face ? best : own;
}

}  // namespace fpssim
