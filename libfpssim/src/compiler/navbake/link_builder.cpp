

#include "compiler/navbake/link_builder.hpp"

#include <algorithm>
#include <utility>

#include "compiler/support/error.hpp"

namespace fpssim {

LinkBuilder::LinkBuilder(const Navmesh& mesh, const LinkSource& from)
    : navmesh(mesh),
      source(from),
      body(mesh.body),
      trial(from, body),
      list_(mesh.polygon_count()),
      search_(room_for_any_links(mesh.polygon_count()), arena_) {}

bool LinkBuilder::is_clear(Vec3 from, Vec3 to) const {
  return !source.level.blocks(from, normalized(to - from, unit_z), distance(from, to),
                              body.collision_mask);
}

std::optional<Vec3> LinkBuilder::floor_at(Vec3 point, float range) const {
  const Vec3 above = point + vertical(range);
  const auto hit = source.level.raycast(above, -unit_z, 2 * range, body.collision_mask);
  return hit ? std::optional(above - vertical(hit->distance)) : std::nullopt;
}

std::optional<Foothold> LinkBuilder::on_floor(const Foothold& rough) const {
  const std::optional<Vec3> floor = floor_at(rough.position, height_band(body));
  return floor ? std::optional(Foothold{rough.polygon, *floor}) : std::nullopt;
}

std::vector<uint32_t> LinkBuilder::polygons_near(Vec3 point, float reach) const {
  std::vector<uint32_t> found;
  navmesh.detour.for_polygons_near(navmesh.to_cells(point), reach / navmesh.cell_size,
                                   [&](uint32_t polygon) { found.push_back(polygon); });
  std::ranges::sort(found);
  return found;
}

Foothold LinkBuilder::nearest_on(uint32_t polygon, Vec3 point) const {
  const Polygon& shape = navmesh.polygons[polygon];
  const Vec3 nearest = nearest_point(shape, navmesh.to_cells(point));
  return {polygon, navmesh.from_cells(nearest + shortened_to(middle(shape) - nearest, 1))};
}

bool LinkBuilder::is_short_cut(const Foothold& from, const Foothold& to, float cost) {
  // Looking farther would make the time of a bake grow faster than the level.
  return !is_within(from, to, min(2 * cost + 4, cost + 16));
}

bool LinkBuilder::leads_to(const Foothold& from, const Foothold& to) {
  return is_within(from, to, 1e7F);
}

bool LinkBuilder::is_within(const Foothold& from, const Foothold& to, float metres) {
  if (std::exchange(searched_from_, from.position) != from.position)
    search_.spread_from(spot_of(from));
  return search_.is_within(navmesh, list_.table(), spot_of(to), metres);
}

bool LinkBuilder::try_link(Link link) {
  const std::optional<float> seconds = trial.travel(link);
  if (!seconds) return false;
  link.seconds = *seconds;
  add(link);
  return true;
}

void LinkBuilder::add(const Link& link) {
  if (const size_t most = max_links(navmesh.polygon_count()); links().size() == most) {
    throw Error(
        "the navmesh would have more than " + std::to_string(most) +
        " links: in `navmesh`, set `links` to false, or give `min` and `max` round the part "
        "that is played in");
  }
  list_.add(link);
  searched_from_.reset();
}

}  // namespace fpssim
