// What the navmesh does not know: things that bar a walk now, or make it hurt.
#pragma once

#include "runtime/geometry/triangle_mesh.hpp"
#include "runtime/memory/lists.hpp"
#include "runtime/navigation/link_search.hpp"
#include "runtime/navigation/outline.hpp"

namespace fpssim {

// In shares of the health that the walker has left.
struct Harm {
  float on_entry = 0;
  float per_metre = 0;
};

// In metres. A walker that is no deeper than this in a hazard's outline has not yet been hurt.
constexpr float rim_depth(const NavBody& body) { return 0.1F + 0.3F * body.radius; }

// Heights in metres, for water. It harms only where a walker cannot go straight up for air.
struct Air {
  float headroom = 0;  // the way up must be clear as far as this
  float deepest = 0;   // from a lower bottom it is too far
};

struct RouteObstacle {
  // Tells it from all others.
  struct Key {
    uint32_t object = 0;
    uint32_t part = 0;
    uint32_t actor = 0;
    friend bool operator==(Key, Key) = default;
  };
  Key key;
  Outline outline;  // of where the walker's axis meets it
  // m: it meets a walker whose feet are between these heights.
  float lowest = 0;
  float highest = 0;
  std::optional<Harm> harm;  // none if it cannot be crossed
  std::optional<Air> air = {};
};

// The world as one walker finds it.
class ObstacleSource {
 public:
  // False if there is nothing to ask about.
  virtual bool has_obstacles() const = 0;
  // Adds at least what a straight walk meets, on any storey, as far as the list has room.
  virtual void list_obstacles(Vec3 from, Vec3 to, BoundedList<RouteObstacle>& list) const = 0;
  virtual bool can_take(const Link& link) const = 0;
  virtual const TriangleMesh& level() const = 0;

 protected:
  ~ObstacleSource() = default;
};

// What a walk, or a link, comes up against.
struct Toll {
  bool is_barred = false;
  float harm = 0;   // a share of the walker's health
  float clear = 1;  // the share of the way that lies before the first obstacle

  bool is_free() const { return !is_barred && harm == 0; }
};

// Measures the legs of one trip against obstacles. Positions are in metres.
struct Trip {
  const Navmesh& navmesh;
  const ObstacleSource& source;
  Vec3 start;  // on the navmesh
  Vec3 goal;

  // `polygon` is that of `from`, if it is known.
  Toll toll_of_walk(std::span<const RouteObstacle> obstacles, Vec3 from, Vec3 to,
                    std::optional<uint32_t> polygon = {}) const;
  Toll toll_of_link(std::span<const RouteObstacle> obstacles, const Link& link) const;

 private:
  // A point of a straight walk from `from`, at the navmesh's height there.
  Vec3 on_navmesh(Vec3 from, std::optional<uint32_t> polygon, Vec3 point) const;
  // The share of a stretch of such a walk that is out of reach of air.
  float airless_share(const RouteObstacle& water, Vec3 from, std::optional<uint32_t> polygon,
                      Vec3 begin, Vec3 end) const;
  bool is_level_with(const RouteObstacle& obstacle, Vec3 from, std::optional<uint32_t> polygon,
                     Vec3 point) const;
};

}  // namespace fpssim
