#include "compiler/navbake/find_links.hpp"

#include <algorithm>

#include "compiler/navbake/link_builder.hpp"

namespace fpssim {
namespace {

void add_border_points(const LinkBuilder& builder, uint32_t index, int edge,
                       std::vector<BorderPoint>& borders) {
  constexpr float cells_apart = 8;
  const Polygon& polygon = builder.navmesh.polygons[index];
  const Vec3 along = polygon.edge_end(edge) - polygon.corners[edge];
  const Vec3 outward = normalized(cross(unit_z, along));
  const int count = 1 + static_cast<int>(length(horizontal(along)) / cells_apart);
  for (int i = 0; i < count; ++i) {
    const float share = (static_cast<float>(i) + 0.5F) / static_cast<float>(count);
    const Vec3 point = nearest_point(polygon, polygon.corners[edge] + along * share - outward / 2);
    if (const auto foothold = builder.on_floor({index, builder.navmesh.from_cells(point)}))
      borders.push_back({*foothold, outward});
  }
}

std::vector<BorderPoint> find_border_points(const LinkBuilder& builder) {
  std::vector<BorderPoint> borders;
  const std::span<const Polygon> polygons = builder.navmesh.polygons;
  for (uint32_t index = 0; index < polygons.size(); ++index) {
    for (int edge = 0; edge < polygons[index].count; ++edge) {
      if (polygons[index].neighbours[edge] == no_index)
        add_border_points(builder, index, edge, borders);
    }
  }
  return borders;
}

template <class Items, class Visit>
void for_each_reporting(const Items& items, size_t every, const Progress& progress,
                        const Visit& visit) {
  for (size_t i = 0; i < items.size(); ++i) {
    if (i % every == 0) progress.part(i, items.size()).report("links", 0);
    visit(items[i]);
  }
}

}  // namespace

// A link is kept only if it is a short cut, so the surer kinds go first.
std::vector<Link> find_links(const Navmesh& navmesh, const LinkSource& source) {
  if (navmesh.polygon_count() == 0 || source.gait.speed <= 0) return {};
  LinkBuilder builder(navmesh, source);
  const std::vector<BorderPoint> borders = find_border_points(builder);
  const Progress& progress = source.progress;
  add_media_links(builder, borders);
  for_each_reporting(borders, 64, progress.between(0, 0.4), [&](const BorderPoint& border) {
    add_ledge_links(builder, border, LinkKind::walk);
  });
  for_each_reporting(source.zones, 1, progress.between(0.4, 0.5), [&](const NavZone& zone) {
    if (zone.exits.size() <= 1) add_zone_links(builder, borders, zone);
  });
  if (source.gait.jump_speed > 0) {
    for_each_reporting(borders, 64, progress.between(0.5, 1), [&](const BorderPoint& border) {
      add_ledge_links(builder, border, LinkKind::jump);
    });
  }
  for_each_reporting(source.lifts, 1, progress.between(1, 1),
                     [&](const NavLift& lift) { add_lift_links(builder, lift); });
  // Whether these can be relied on depends on all the rest.
  for (const NavZone& zone : source.zones) {
    if (zone.exits.size() > 1) add_zone_links(builder, borders, zone);
  }
  return builder.links();
}

}  // namespace fpssim
