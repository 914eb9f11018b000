// A search over polygons and links. It only chooses the links: Detour finds the walks between them.
#pragma once

#include "runtime/memory/lists.hpp"
#include "runtime/navigation/navmesh.hpp"
#include "runtime/schema/health.hpp"

namespace fpssim {

// What a landing does to a walker.
struct FallHarm {
  const HealthParams* params = nullptr;  // null if falls do not hurt it
  float health = 0;                      // that it has left
  float gravity = 0;                     // m/s²
  float jump_speed = 0;                  // m/s

  // As a share of that health.
  float of(const Link& link) const {
    if (params == nullptr || link.kind > LinkKind::launch) return 0;
    const float upward = link.kind == LinkKind::launch ? link.effect.z
                         : link.kind == LinkKind::jump ? jump_speed
                                                       : 0;
    const float drop = link.start.z - link.end.z;
    return damage_of_fall(*params, std::sqrt(max(square(upward) + 2 * gravity * drop, 0))) / health;
  }
};

// As a distance to walk: a tenth of its health is worth 10 m.
constexpr float cost_of_harm(float share) { return 100 * share; }

struct LinkChoice {
  LinkKinds kinds = all_link_kinds;
  uint32_t shunned = no_link;  // is taken only to save a long way round
  FallHarm falls;

  bool allows(const Link& link) const {
    return (kinds & kind_bit(link.kind)) != 0 && falls.of(link) < 1;
  }
  // In metres.
  float cost(const Link& link, uint32_t number) const {
    return cost_of(link) + (number == shunned ? 30.0F : 0.0F) + cost_of_harm(falls.of(link));
  }
};

// No search allocates, and none depends on an earlier one.
class LinkSearch {
 public:
  LinkSearch(NavmeshSize most, Arena& arena);

  // Whether there is a way. If so, `links()` are the numbers of those on it, in order.
  bool find(const Navmesh& navmesh, const NavPoint& from, const NavPoint& to,
            const LinkChoice& choice);
  std::span<const uint32_t> links() const { return links_; }

  // Between connected spots, on foot. It leaves `links()` alone, and `parent_of` then leads back
  // from `to`, a polygon at a time.
  void find_walk(const Navmesh& navmesh, const NavPoint& from, const NavPoint& to);
  uint32_t parent_of(uint32_t polygon) const { return nodes_[polygon].parent; }

  // Begins a search in all directions, which each `is_within` takes only as far as it must.
  void spread_from(const NavPoint& from);
  bool is_within(const Navmesh& navmesh, const LinkTable& table, const NavPoint& spot,
                 float metres);

 private:
  // A polygon, and the best way into it so far. Lengths are in cells.
  struct Node {
    Vec3 entry;
    float cost = unlimited;
    float rank = unlimited;
    uint32_t parent = 0;
    uint32_t link = no_link;
    bool is_settled = false;
  };
  struct Query;

  void settle_next(const Query& query);
  void expand(const Query& query, uint32_t polygon);
  void offer(const Query& query, uint32_t polygon, Node node);

  std::span<Node> nodes_;
  BoundedList<uint32_t> touched_;
  BoundedList<std::pair<float, uint32_t>> open_;  // a heap of ranks and polygons
  BoundedList<uint32_t> links_;
};

}  // namespace fpssim
