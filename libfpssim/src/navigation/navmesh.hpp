#pragma once

#include <memory>
#include <optional>

#include "math/random.hpp"
#include "navigation/polygon.hpp"
#include "navigation/polygon_mesh.hpp"

namespace fpssim {

class DetourMesh;

// A polygon mesh made ready for queries. It never changes, so threads may share it.
class Navmesh {
 public:
  explicit Navmesh(PolygonMesh mesh);
  Navmesh(Navmesh&& other) noexcept;
  Navmesh& operator=(Navmesh&& other) noexcept;
  ~Navmesh();

  const PolygonMesh& mesh() const { return mesh_; }
  uint32_t polygon_count() const;

  // A point drawn evenly by area from the largest circuit, so that all such points can reach each
  // other. Its height is the polygon's, which only approximates the floor. What seems to be the
  // inside of a solid does not count toward a circuit's size.
  std::optional<Vec3> random_point(Random& random) const;
  // The same, from the circuit that `near` stands in.
  std::optional<Vec3> random_point(Random& random, Vec3 near) const;

  // The numbers of the circuits, the largest first.
  std::span<const uint32_t> circuits() const { return by_size_; }
  // In square cells.
  double circuit_size(uint32_t circuit) const { return circuits_[circuit].size; }
  std::optional<uint32_t> circuit_at(Vec3 feet) const;
  Vec3 random_point_in(uint32_t circuit, Random& random) const;

  // The rest is for route finding, and works in cells.
  Vec3 to_cells(Vec3 position) const { return (position - mesh_.origin) / mesh_.cell_size; }
  Vec3 from_cells(Vec3 point) const { return mesh_.origin + point * mesh_.cell_size; }
  std::span<const Polygon> polygons() const { return polygons_; }
  const LinkTable& links() const { return links_; }
  // There is none unless there are polygons.
  const DetourMesh& detour() const { return *detour_; }

  // The floor under `feet`, or one within about a metre of them: bodies come closer to walls and
  // drops than the mesh does.
  std::optional<Spot> locate(Vec3 feet) const;
  bool is_in_sight(const Spot& from, const Spot& to) const;
  // By walking alone.
  bool are_connected(const Spot& a, const Spot& b) const;
  // A quick test whose "yes" means nothing. It spares a search of the whole level for an island.
  bool may_reach(const Spot& from, const Spot& to) const;
  // Whether `to` can be reached and is no trap: there is a way back, or it is in the largest
  // circuit that `from` leads to.
  bool is_safe_trip(const Spot& from, const Spot& to) const;
  // The nearest spot to `point` in the circuit of `start`, or without links in its region.
  Spot nearest_reachable(const Spot& start, Vec3 point, bool by_links) const;

 private:
  struct Group {
    static constexpr size_t run = 16;
    void add(uint32_t index, const Bounds& bounds);

    std::vector<uint32_t> polygons;
    std::vector<Bounds> runs;  // round each so many of them, for a search to skip
  };
  // Regions that can all reach each other by links.
  struct Circuit : Group {
    std::vector<double> area_so_far;
    double size = 0;
    uint32_t roomiest = 0;  // the largest circuit that it leads to, which may be itself
  };

  void add_region(uint32_t first_polygon);
  void add_circuits();
  uint32_t circuit_of(uint32_t polygon) const { return circuit_of_[region_of_[polygon]]; }

  PolygonMesh mesh_;
  std::vector<Polygon> polygons_;
  LinkTable links_;
  std::vector<Group> regions_;  // polygons that are joined by their edges
  std::vector<uint32_t> region_of_;
  std::vector<Circuit> circuits_;  // each at the number of one of its regions; the rest are empty
  std::vector<uint32_t> circuit_of_;
  std::vector<uint32_t> depth_of_;  // by region
  std::vector<uint32_t> by_size_;
  std::unique_ptr<DetourMesh> detour_;
};

}  // namespace fpssim
