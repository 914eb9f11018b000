#include "navigation/navmesh.hpp"

#include <algorithm>
#include <limits>

#include "navigation/circuits.hpp"
#include "navigation/detour_mesh.hpp"

namespace fpssim {
namespace {

constexpr uint32_t no_region = std::numeric_limits<uint32_t>::max();

// How much of a polygon's area counts in choosing the largest region.
double weight_of(const PolygonMesh& mesh, uint32_t polygon) {
  const Footing footing = polygon < mesh.footings.size() ? mesh.footings[polygon] : Footing::front;
  return footing == Footing::front ? 1 : footing == Footing::back ? 0.5 : 0x1p-20;
}

// How badly a floor fits feet that are `offset` away from it. Feet are often well above their
// floor, less often beside it, and below it only by the error in its height.
float misfit(Vec3 offset, float height_error) {
  return 3 * length(horizontal(offset)) + std::abs(offset.z) +
         16 * max(-offset.z - height_error, 0);
}

float distance_squared(const Bounds& bounds, Vec3 point) {
  return length_squared(point - min(max(point, bounds.low), bounds.high));
}

}  // namespace

Navmesh::Navmesh(PolygonMesh mesh)
    : mesh_(std::move(mesh)), polygons_(unpack_polygons(mesh_)), links_(polygons_.size()) {
  if (polygons_.empty()) return;
  detour_ = std::make_unique<DetourMesh>(mesh_);
  for (const Link& link : mesh_.links) links_.add(link);
  region_of_.assign(polygons_.size(), no_region);
  for (uint32_t first = 0; first < polygons_.size(); ++first) {
    if (region_of_[first] == no_region) add_region(first);
  }
  add_circuits();
}

Navmesh::Navmesh(Navmesh&& other) noexcept = default;
Navmesh& Navmesh::operator=(Navmesh&& other) noexcept = default;
Navmesh::~Navmesh() = default;

void Navmesh::Group::add(uint32_t index, const Bounds& bounds) {
  if (polygons.size() % run == 0) runs.emplace_back();
  runs.back() = merged(runs.back(), bounds);
  polygons.push_back(index);
}

void Navmesh::add_region(uint32_t first_polygon) {
  const auto number = static_cast<uint32_t>(regions_.size());
  Group& region = regions_.emplace_back();
  region.add(first_polygon, polygons_[first_polygon].bounds);
  region_of_[first_polygon] = number;
  for (size_t next = 0; next < region.polygons.size(); ++next) {
    const Polygon& polygon = polygons_[region.polygons[next]];
    for (const uint16_t neighbour : std::span(polygon.neighbours).first(polygon.count)) {
      if (neighbour == no_index || region_of_[neighbour] != no_region) continue;
      region_of_[neighbour] = number;
      region.add(neighbour, polygons_[neighbour].bounds);
    }
  }
}

void Navmesh::add_circuits() {
  Graph graph(regions_.size());
  for (const Link& link : mesh_.links) graph[region_of_[link.from]].push_back(region_of_[link.to]);
  circuit_of_ = find_circuits(graph);
  depth_of_ = circuit_depths(graph, circuit_of_);
  circuits_.resize(regions_.size());
  for (uint32_t region = 0; region < regions_.size(); ++region) {
    Circuit& circuit = circuits_[circuit_of_[region]];
    for (const uint32_t polygon : regions_[region].polygons) {
      const double before = circuit.polygons.empty() ? 0 : circuit.area_so_far.back();
      circuit.add(polygon, polygons_[polygon].bounds);
      circuit.area_so_far.push_back(before + area(polygons_[polygon]));
      circuit.size += area(polygons_[polygon]) * weight_of(mesh_, polygon);
    }
  }
  std::vector<uint32_t> by_size = circuit_of_;
  std::ranges::stable_sort(by_size, std::greater{}, [&](uint32_t i) { return circuits_[i].size; });
  std::vector<bool> is_listed(circuits_.size());
  for (const uint32_t circuit : by_size) {
    if (!is_listed[circuit]) by_size_.push_back(circuit);
    is_listed[circuit] = true;
  }
  const std::vector<uint32_t> roomiest = first_reached(graph, by_size);
  for (size_t i = 0; i < circuits_.size(); ++i) circuits_[i].roomiest = roomiest[i];
}

uint32_t Navmesh::polygon_count() const { return static_cast<uint32_t>(polygons_.size()); }

std::optional<uint32_t> Navmesh::circuit_at(Vec3 feet) const {
  const std::optional<Spot> spot = locate(to_cells(feet));
  return spot ? std::optional(circuit_of(spot->polygon)) : std::nullopt;
}

Vec3 Navmesh::random_point_in(uint32_t circuit, Random& random) const {
  const std::vector<double>& areas = circuits_[circuit].area_so_far;
  const auto chosen =
      std::upper_bound(areas.begin(), areas.end() - 1, areas.back() * random.unit());
  const Polygon& polygon = polygons_[circuits_[circuit].polygons[chosen - areas.begin()]];
  return from_cells(fpssim::random_point(polygon, random));
}

std::optional<Vec3> Navmesh::random_point(Random& random) const {
  if (circuits_.empty()) return std::nullopt;
  return random_point_in(by_size_[0], random);
}

std::optional<Vec3> Navmesh::random_point(Random& random, Vec3 near) const {
  const std::optional<uint32_t> circuit = circuit_at(near);
  return circuit ? std::optional(random_point_in(*circuit, random)) : std::nullopt;
}

std::optional<Spot> Navmesh::locate(Vec3 feet) const {
  if (polygons_.empty()) return std::nullopt;
  const float reach = max((mesh_.body.radius + 1) / mesh_.cell_size, 4);
  const float height_error = height_band(mesh_.body) / mesh_.cell_size;
  // On coarse cells, a slope is recorded well above where it is.
  const float highest = feet.z + mesh_.body.height / mesh_.cell_size + 2;
  std::optional<Spot> best;
  float least = std::numeric_limits<float>::max();
  const auto consider = [&](uint32_t index) {
    const Vec3 point = nearest_point(polygons_[index], feet);
    if (point.z > highest || length_squared(horizontal(feet - point)) > square(reach)) return;
    const float fit = misfit(feet - point, height_error);
    if (fit < least || (best && fit == least && index < best->polygon)) {
      least = fit;
      best = {index, point};
    }
  };
  // A close fit rules out every polygon farther off than that, which is nearly all of them.
  detour_->for_polygons_near(feet, 1, consider);
  if (least > 3) detour_->for_polygons_near(feet, min(least / 3, reach), consider);
  return best;
}

bool Navmesh::are_connected(const Spot& a, const Spot& b) const {
  return region_of_[a.polygon] == region_of_[b.polygon];
}

bool Navmesh::may_reach(const Spot& from, const Spot& to) const {
  return circuit_of(from.polygon) == circuit_of(to.polygon) ||
         depth_of_[region_of_[from.polygon]] < depth_of_[region_of_[to.polygon]];
}

bool Navmesh::is_in_sight(const Spot& from, const Spot& to) const {
  return fpssim::is_in_sight(polygons_, from, to, height_band(mesh_.body) / mesh_.cell_size);
}

bool Navmesh::is_safe_trip(const Spot& from, const Spot& to) const {
  const uint32_t here = circuit_of(from.polygon);
  const uint32_t there = circuit_of(to.polygon);
  return there == here || there == circuits_[here].roomiest;
}

Spot Navmesh::nearest_reachable(const Spot& start, Vec3 point, bool by_links) const {
  Spot best = start;
  float least = length_squared(start.point - point);
  const Group& group =
      by_links ? circuits_[circuit_of(start.polygon)] : regions_[region_of_[start.polygon]];
  for (size_t run = 0; run < group.runs.size(); ++run) {
    if (distance_squared(group.runs[run], point) >= least) continue;
    const std::span<const uint32_t> rest = std::span(group.polygons).subspan(run * Group::run);
    for (const uint32_t index : rest.first(std::min(rest.size(), Group::run))) {
      if (distance_squared(polygons_[index].bounds, point) >= least) continue;
      const Vec3 candidate = nearest_point(polygons_[index], point);
      if (length_squared(candidate - point) >= least) continue;
      least = length_squared(candidate - point);
      best = {index, candidate};
    }
  }
  return best;
}

}  // namespace fpssim
