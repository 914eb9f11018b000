// What the finders of each kind of link share.
#pragma once

#include "compiler/navbake/link_list.hpp"
#include "compiler/navbake/link_trial.hpp"
#include "runtime/navigation/link_search.hpp"

namespace fpssim {

// A place on a polygon, in metres and at the height of the real floor.
struct Foothold {
  uint32_t polygon = 0;
  Vec3 position;
};

// A foothold at the border of the navmesh.
struct BorderPoint : Foothold {
  Vec3 outward;
};

class LinkBuilder {
 public:
  LinkBuilder(const Navmesh& mesh, const LinkSource& from);

  const Navmesh& navmesh;
  const LinkSource& source;
  const NavBody& body;
  LinkTrial trial;

  NavPoint spot_of(const Foothold& foothold) const {
    return {foothold.polygon, navmesh.to_cells(foothold.position)};
  }
  bool is_clear(Vec3 from, Vec3 to) const;
  // The floor within `range` above or below a point.
  std::optional<Vec3> floor_at(Vec3 point, float range) const;
  // Moves a rough foothold to the real floor.
  std::optional<Foothold> on_floor(const Foothold& rough) const;
  // In rising order, at least those within `reach` metres of the vertical line.
  std::vector<uint32_t> polygons_near(Vec3 point, float reach) const;
  // The point of a polygon that is nearest from above, a little way in and at its rough height.
  Foothold nearest_on(uint32_t polygon, Vec3 point) const;

  // Whether a link at this cost would be much shorter than the way that there is.
  bool is_short_cut(const Foothold& from, const Foothold& to, float cost);
  // By any way, however long.
  bool leads_to(const Foothold& from, const Foothold& to);
  // Adds the link if the body can travel it.
  bool try_link(Link link);
  void add(const Link& link);
  const std::vector<Link>& links() const { return list_.all(); }

 private:
  bool is_within(const Foothold& from, const Foothold& to, float metres);

  LinkList list_;
  HeapArena arena_;
  LinkSearch search_;
  std::optional<Vec3> searched_from_;
};

void add_zone_links(LinkBuilder& builder, std::span<const BorderPoint> borders,
                    const NavZone& zone);
void add_media_links(LinkBuilder& builder, std::span<const BorderPoint> borders);
void add_lift_links(LinkBuilder& builder, const NavLift& lift);
// `kind` is `walk` or `jump`.
void add_ledge_links(LinkBuilder& builder, const BorderPoint& border, LinkKind kind);

}  // namespace fpssim
